import { HotatoError, VERSION } from '@hotato/base';
import type { Connection, Line, Transport } from '../transport.js';
import type { Endpoint } from './protocols.js';

/** A config file may load another copy of hotato, whose endpoints mean the same only in the same version. */
const DIALLER = Symbol.for(`hotato.endpoint@${VERSION}`);

/** Runs a function of the test's own, on the test's thread. It takes and gives plain data, and never rejects. */
export type AskTest = (question: unknown) => Promise<unknown>;

export type Connect<Kind> = (endpoint: Kind, line: Line, signal: AbortSignal, askTest: AskTest) => Promise<Connection>;

/** Finds where a call goes. It runs on the test's thread, before each call. */
type Locate<Kind> = (signal: AbortSignal, callId: string | undefined) => Kind | Promise<Kind>;

export interface Dialler {
  readonly locate: Locate<Endpoint>;
  readonly askTest: AskTest;
}

/** The `connect` of a transport that dials a socket. One that a user wraps loses the mark, and so runs as it was wrapped. */
export function dialling<Kind extends Endpoint>(
  connect: Connect<Kind>,
  locate: Locate<Kind>,
  askTest: AskTest = async () => undefined,
): Transport['connect'] {
  const locateAndConnect: Transport['connect'] = async (line, signal) =>
    connect(await locate(signal, line.callId), line, signal, askTest);
  return Object.assign(locateAndConnect, { [DIALLER]: { locate, askTest } satisfies Dialler });
}

/** Whether it is one of hotato's own transports to a socket, which can be paced on another thread. */
export const dialsSocket = (transport: Transport): boolean => findDialler(transport) !== undefined;

export const findDialler = ({ connect }: Transport): Dialler | undefined =>
  (connect as { [DIALLER]?: Dialler })[DIALLER];

const OPT_IN = 'HOTATO_DRIVE_OPT_IN';

/** Call it before anything is sent. `owner` is what would place the call, and `vendor` who would bill for it. */
export function requireOptIn(owner: string, vendor: string): void {
  if (process.env[OPT_IN] === '1') return;
  throw new HotatoError(
    'usage_error',
    `${owner} places a real call, which ${vendor} bills and whose tools have their real effects. Set ${OPT_IN}=1 to allow it.`,
  );
}
