import type { Connection, Line, Transport } from '../../transport.js';
import { ENCODINGS, type WireFormat } from '../codecs.js';
import { CHECK_TRANSPORT, type DialectName, suggestDialects } from '../dialects.js';
import { type Connect, dialling } from '../endpoint.js';
import type { Message } from '../plain-data.js';
import { Player, type Speaker } from '../player.js';
import type { Endpoint } from '../protocols.js';
import { resampleInPieces } from '../resample-in-pieces.js';
import { type Address, dial, NOT_AN_OBJECT, nameAgentAt, parseMessage } from '../socket.js';

/** The line runs at the rate of the agent's audio, so that what is measured is never resampled. */
export interface Formats {
  readonly toAgent: WireFormat;
  readonly fromAgent: WireFormat;
}

/** What a carrier does with the agent's messages. */
export interface Stream {
  readonly player: Player;
  send(message: object): void;
}

/** Audio in base64, inside JSON. */
interface TextAudio {
  /** What messages call the protocol. */
  readonly title: string;
  /** `chunk` counts the caller's frames from 1. */
  wrapAudio(payload: string, chunk: number): object;
}

interface BinaryAudio {
  takeAudio(bytes: Buffer, stream: Stream): string | undefined;
}

/** The part that a carrier plays in one call. What takes a frame says what is wrong with it, to complete "The agent sent …". */
export type Carrier = Formats &
  (TextAudio | BinaryAudio) & {
    readonly dialect: DialectName;
    readonly opening: readonly object[];
    /** In place of the line, for a carrier that does not play and clear as it does. */
    readonly speaker?: Speaker;
    readonly whenDenied?: string;
    wrapKey(digit: string): object;
    take(message: Message, stream: Stream): string | undefined;
    /** The last message, if there is one. */
    wrapGoodbye?(): object;
  };

export const bothWays = (format: WireFormat): Formats => ({ toAgent: format, fromAgent: format });

/** Every carrier can clear, mark and send keys. */
export function toTransport<Kind extends Endpoint & Address>(
  connect: Connect<Kind>,
  endpoint: Omit<Kind, 'name'>,
  { sampleRate, warnings }: Pick<Transport, 'sampleRate' | 'warnings'>,
): Transport {
  const name = nameAgentAt(endpoint.url);
  const locate = (): Kind => ({ ...endpoint, name }) as Kind;
  return {
    name,
    sampleRate,
    hasClear: true,
    hasMarks: true,
    hasKeys: true,
    warnings,
    connect: dialling(connect, locate),
  };
}

export async function connectCarrier(
  { url, name, headers }: Address,
  line: Line,
  signal: AbortSignal,
  carrier: Carrier,
): Promise<Connection> {
  const { dialect, toAgent, fromAgent, whenDenied } = carrier;
  // The agent's first message can come with the handshake, and its answer must wait for the opening.
  const unsent = [...carrier.opening];
  let send = (message: object): void => void unsent.push(message);
  const stream: Stream = {
    player: new Player(dialect, fromAgent.encoding, carrier.speaker ?? line),
    send: (message) => send(message),
  };
  const onMessage = (data: Buffer, isBinary: boolean): string | undefined => {
    const message = isBinary ? undefined : parseMessage(data);
    if (message) return carrier.take(message, stream);
    if ('takeAudio' in carrier) return isBinary ? carrier.takeAudio(data, stream) : NOT_AN_OBJECT;
    const fault = `a frame that is not JSON text. Check that it speaks ${carrier.title}; for raw audio use the pcm transport.`;
    return isBinary ? suggestDialects(fault, dialect, 'binary') : fault;
  };
  const socket = await dial({ url, name, headers, onMessage, whenDenied, whenMute: CHECK_TRANSPORT }, line, signal);
  send = (message) => socket.send(JSON.stringify(message));
  for (const message of unsent) send(message);
  const convert = resampleInPieces(fromAgent.sampleRate, toAgent.sampleRate);
  let chunk = 0;
  return {
    send(frame: Int16Array): void {
      const bytes = ENCODINGS[toAgent.encoding].encode(convert(frame));
      if ('takeAudio' in carrier) socket.send(bytes);
      else send(carrier.wrapAudio(bytes.toString('base64'), ++chunk));
    },
    press: (digit) => send(carrier.wrapKey(digit)),
    close(): Promise<void> {
      if (carrier.wrapGoodbye) send(carrier.wrapGoodbye());
      return socket.close();
    },
  };
}
