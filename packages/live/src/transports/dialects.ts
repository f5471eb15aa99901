import { isRecord, joinWithOr } from '@hotato/base';
import type { Line } from '../transport.js';
import type { Encoding } from './codecs.js';
import type { Message } from './plain-data.js';

/** What an agent sent: a JSON message, or binary audio. */
export type SocketFrame = Message | 'binary';

interface Dialect {
  readonly title: string;
  /** The function that makes its transport. */
  readonly maker: string;
  /** What its audio is, unless an option says otherwise. */
  readonly encoding: Encoding;
  readonly hasBinaryAudio?: boolean;
  readonly subprotocols?: readonly string[];
  /** Whether this is its audio, its clear or its mark. A message that any protocol might have is none of them. */
  claims(message: Message): boolean;
}

/** jambonz's SDK has the first, and its manual the second. */
export const JAMBONZ_SUBPROTOCOLS = ['audio.drachtio.org', 'audio.jambonz.org'];

const AUDIO_TYPES: readonly unknown[] = ['media', 'playAudio'];
const CLEAR_TYPES: readonly unknown[] = ['clear', 'clearAudio', 'killAudio'];
/** An agent that paces its audio has less than this waiting, and stops without a clear. */
const PACED_SEC = 0.1;
const STREAM_ID_KEYS = ['streamSid', 'stream_id', 'stream_sid'];

/** An agent that found no id in another carrier's "start" may well send none. */
const isMediaOrClear = (message: Message, ...idKeys: string[]): boolean =>
  (message.event === 'media' || message.event === 'clear') &&
  STREAM_ID_KEYS.every((key) => idKeys.includes(key) || !(key in message));

const has = (value: unknown, key: string): boolean => isRecord(value) && key in value;

/** By their names for `--transport`. */
const DIALECTS = {
  twilio: {
    title: 'Twilio',
    maker: 'twilioStream',
    encoding: 'mulaw',
    claims: (message) => isMediaOrClear(message, 'streamSid'),
  },
  telnyx: {
    title: 'Telnyx',
    maker: 'telnyxStream',
    encoding: 'mulaw',
    claims: (message) => isMediaOrClear(message, 'stream_id'),
  },
  plivo: {
    title: 'Plivo',
    maker: 'plivoStream',
    encoding: 'mulaw',
    claims: ({ event, name }) =>
      event === 'playAudio' || event === 'clearAudio' || (event === 'checkpoint' && name !== undefined),
  },
  vonage: {
    title: 'Vonage',
    maker: 'vonageStream',
    encoding: 'pcm16',
    hasBinaryAudio: true,
    claims: ({ action, payload }) => action === 'clear' || (action === 'notify' && payload !== undefined),
  },
  exotel: {
    title: 'Exotel',
    maker: 'exotelStream',
    encoding: 'pcm16',
    // Exotel's own examples spell the id both ways.
    claims: (message) => isMediaOrClear(message, 'stream_sid', 'streamSid'),
  },
  jambonz: {
    title: 'jambonz',
    maker: 'jambonzStream',
    encoding: 'pcm16',
    hasBinaryAudio: true,
    subprotocols: JAMBONZ_SUBPROTOCOLS,
    claims: ({ type, data }) =>
      type === 'killAudio' ||
      (type === 'playAudio' && has(data, 'audioContent')) ||
      (type === 'mark' && has(data, 'name')),
  },
  pcm: {
    title: 'raw PCM',
    maker: 'pcmSocket',
    encoding: 'pcm16',
    hasBinaryAudio: true,
    claims: ({ type }) => type === 'clear',
  },
} as const satisfies Record<string, Dialect>;

const ROWS = Object.entries<Dialect>(DIALECTS);

export type DialectName = keyof typeof DIALECTS;

export const CHECK_TRANSPORT = 'It may not have understood the first message: check that this is the right transport.';

export const nameDialect = (name: DialectName): string => DIALECTS[name].title;

/** The other dialects that a frame could belong to. `encoding` is what its audio turned out to be. */
function recognise(chosen: DialectName, frame: SocketFrame, encoding?: Encoding): typeof ROWS {
  return ROWS.filter(
    ([name, dialect]) =>
      name !== chosen &&
      (frame === 'binary' ? dialect.hasBinaryAudio : dialect.claims(frame)) &&
      (encoding === undefined || encoding === dialect.encoding),
  );
}

/** Adds to a fault which transports would have understood the frame, if any. */
export const suggestDialects = (fault: string, chosen: DialectName, frame: SocketFrame, encoding?: Encoding): string =>
  suggest(fault, recognise(chosen, frame, encoding));

/** For an agent that insists on a subprotocol which it was not offered. */
export const suggestBySubprotocol = (fault: string, subprotocol = ''): string =>
  suggest(
    fault,
    ROWS.filter(([, { subprotocols }]) => subprotocols?.includes(subprotocol)),
  );

function suggest(fault: string, found: typeof ROWS): string {
  if (found.length === 0) return fault;
  const [titles, calls, names] = [
    found.map(([, { title }]) => title),
    found.map(([, { maker }]) => `${maker}(url)`),
    found.map(([name]) => name),
  ].map(joinWithOr);
  return `${fault} If it was written for ${titles}, call it with ${calls}, which is --transport ${names}.`;
}

/**
 * Counts a message that the chosen dialect does not know, unless it shows that the agent speaks another. Where audio comes
 * in JSON, only that shows it, and a stray clear is the agent's own mistake. Binary audio is the same in every dialect. On raw
 * PCM an agent may have any messages of its own, so only one whose loss would change the result shows it.
 */
export function refuseOrCount(chosen: DialectName, message: Message, line: Line): string | undefined {
  const { type, event, action } = message;
  const kind = event ?? type ?? action;
  const isTelling =
    AUDIO_TYPES.includes(kind) ||
    (chosen === 'pcm' ? CLEAR_TYPES.includes(kind) && line.buffered > PACED_SEC : 'hasBinaryAudio' in DIALECTS[chosen]);
  const found = isTelling ? recognise(chosen, message) : [];
  return found.length > 0
    ? suggest('a message of another protocol.', found)
    : void line.ignore?.(type ?? event ?? action);
}
