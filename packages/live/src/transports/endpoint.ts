import { VERSION } from '@hotato/base';
import type { Connection, Line, Transport } from '../transport.js';
import type { Endpoint } from './protocols.js';

/** A config file may load another copy of hotato, whose endpoints mean the same only in the same version. */
const LOCATE = Symbol.for(`hotato.endpoint@${VERSION}`);

type Locate<Kind> = (signal: AbortSignal) => Kind | Promise<Kind>;

/** The `connect` of a transport that dials a socket. One that a user wraps loses the mark, and so runs as it was wrapped. */
export function dialling<Kind extends Endpoint>(
  connect: (endpoint: Kind, line: Line, signal: AbortSignal) => Promise<Connection>,
  locate: Locate<Kind>,
): Transport['connect'] {
  const locateAndConnect: Transport['connect'] = async (line, signal) => connect(await locate(signal), line, signal);
  return Object.assign(locateAndConnect, { [LOCATE]: locate });
}

/** Whether it is one of hotato's own transports to a socket, and so runs none of the user's code. */
export const dialsSocket = ({ connect }: Transport): boolean => LOCATE in connect;

export function findEndpoint({ connect }: Transport, signal: AbortSignal): Endpoint | Promise<Endpoint> | undefined {
  return (connect as { [LOCATE]?: Locate<Endpoint> })[LOCATE]?.(signal);
}
