import { redact } from '../text/index.js';

const MAX_SHOWN = 80;
const MAX_LISTED = 6;
const SECRET_NAME =
  /passw|passcode|secret|token|api.?key|authorization|cookie|credential|cv[cv]|(?:\b|_)(?:pin|otp)(?:\b|_)/i;

/** A value as a message may give it: short, and with no personal data or secret. `name` is the key it was found under. */
export function show(value: unknown, name = ''): string {
  if (value === undefined) return 'missing';
  if (SECRET_NAME.test(name) && typeof value !== 'boolean') return '[hidden]';
  const json = JSON.stringify(value, (key, part) =>
    SECRET_NAME.test(key) && typeof part !== 'boolean' ? '[hidden]' : part,
  );
  const text = redact(json.slice(0, 20 * MAX_SHOWN));
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
}

export const showPattern = (pattern: string): string => `/${redact(pattern)}/`;

export const times = (count: number): string => (count === 1 ? 'once' : `${count} times`);

export function listed(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const more = distinct.length - MAX_LISTED;
  return `${distinct.slice(0, MAX_LISTED).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}

/** Joins the parts that are there. */
export const phrased = (...parts: readonly (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');

export const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
