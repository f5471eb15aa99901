import { capitalise, clipped } from '@hotato/base';

/** A model that hotato asks, in the words that messages use for it. */
export interface Service {
  /** As it stands inside a sentence: "the judge". */
  readonly name: string;
  /** What it is sent: "the call's evidence". */
  readonly sends: string;
  /** Completes "Allow that with …". */
  readonly optIn: string;
  /** Completes "Check the judge's …", when the server refuses a request. */
  readonly settings: string;
  /** Completes "Allow longer with …", where the user can. */
  readonly timeoutOption?: string;
  /** The environment variable that holds its key. */
  readonly keyVariable: string;
  /** A key that the user gave as `apiKey`, which is sent in place of the variable's. */
  readonly apiKey?: string;
  /** Masks personal data in what the service says, before it is printed. */
  readonly mask?: (text: string) => string;
}

const MAX_PRINTED_CHARS = 1000;

/** Its name at the start of a sentence. */
export const asSubject = ({ name }: Service): string => capitalise(name);

export const readKey = ({ apiKey, keyVariable }: Service): string | undefined =>
  (apiKey ?? process.env[keyVariable])?.trim() || undefined;

export const nameKey = ({ apiKey, keyVariable }: Service): string => (apiKey === undefined ? keyVariable : 'apiKey');

/** A service's words, fit to print and to store: a model may repeat personal data, and a server may echo the key. */
export function printable(text: string, service: Service): string {
  const key = readKey(service);
  const keyless = key ? text.replaceAll(key, '[key]') : text;
  return clipped((service.mask?.(keyless) ?? keyless).trim(), MAX_PRINTED_CHARS);
}
