import { callTime, HotatoError, isRecord, withoutSecretParts } from '@hotato/base';
import type { Connection, Line } from '../../transport.js';
import { hasWavHeader, readBase64 } from '../codecs.js';
import type { AskTest } from '../endpoint.js';
import { type Message, parsePlainJson } from '../plain-data.js';
import { type Address, dial, isOrderly, type Socket } from '../socket.js';
import { quote } from './account.js';
import { inBrackets, placedNoCall } from './ask-for-socket.js';
import { type AudioFormats, createEncoder } from './audio-format.js';
import { ToolCalls } from './tool-calls.js';
import { TranscriptDraft } from './transcript.js';
import { VoiceTrack } from './voice.js';

const HANDSHAKE_SEC = 15;
const MAX_MESSAGES = 1_000_000;
/** Three times the audio of the longest call, at 48 kHz in base64. */
const MAX_BYTES = 350 * 2 ** 20;
/** Five minutes at 24 kHz. */
const MAX_EARLY_BYTES = 16 * 2 ** 20;

export interface HostedEndpoint extends Address {
  /** The line's, which need not be the vendor's. */
  readonly sampleRate: number;
  /** What no message may show. */
  readonly secrets: readonly string[];
}

export interface HostedVendor {
  readonly name: string;
  /** What to do about each HTTP status, close code and code of an error. */
  readonly nextSteps: ReadonlyMap<unknown, string>;
  readonly usualNextStep: string;
  readonly subprotocol?: string;
}

/** A vendor's side of one call. */
export interface VendorProtocol {
  /** What to do on each type of message. */
  readonly handlers: Readonly<Record<string, (message: Message) => void>>;
  /** The types of the other messages that the vendor is known to send. */
  readonly others: RegExp;
  /** Without it, a binary frame is a fault. */
  takeBinary?(bytes: Buffer): void;
  /** The message that carries some of the caller's audio. */
  wrapAudio(bytes: Buffer): Message | Buffer;
  /** Called once the socket has closed, while reports are still taken. */
  finish?(): void;
}

const ANY_VENDOR = new Map<unknown, string>([
  [402, "Check your account's credit."],
  [429, "Check your account's quota, and place fewer calls at once."],
  ...[301, 302, 303, 307, 308].map(
    (status) => [status, 'Redirects are not followed, so give the final "baseUrl".'] as const,
  ),
]);

export const advise = ({ nextSteps, usualNextStep }: HostedVendor, code: unknown): string =>
  nextSteps.get(code) ?? ANY_VENDOR.get(code) ?? usualNextStep;

/** One call to a hosted agent, in which hotato takes the part of the vendor's client. */
export class Session {
  readonly line: Line;
  readonly voice: VoiceTrack;
  readonly transcript: TranscriptDraft;
  readonly tools: ToolCalls;
  readonly #vendor: HostedVendor;
  readonly #endpoint: HostedEndpoint;
  /** What was to be sent before the socket was handed over, and the audio that came before its format was known. */
  readonly #early = { messages: [] as (string | Buffer)[], audio: [] as Buffer[], bytes: 0 };
  #socket: Socket | undefined;
  /** Set once the handshake is done. */
  #encode: ((frame: Int16Array) => Buffer) | undefined;
  #settleHandshake: (error?: HotatoError) => void = () => {};
  #messages = 0;
  #bytes = 0;

  constructor(vendor: HostedVendor, endpoint: HostedEndpoint, line: Line, askTest: AskTest) {
    this.#vendor = vendor;
    this.#endpoint = endpoint;
    this.line = line;
    this.voice = new VoiceTrack(line, endpoint.sampleRate);
    this.transcript = new TranscriptDraft(line);
    this.tools = new ToolCalls(line, askTest);
  }

  get hasBegun(): boolean {
    return this.#encode !== undefined;
  }

  /** Resolves when the protocol calls `begin`, since the call's clock starts then. */
  async connect(protocol: VendorProtocol, signal: AbortSignal): Promise<Connection> {
    const handshake = new Promise<HotatoError | undefined>((resolve) => {
      this.#settleHandshake = resolve;
    });
    const socket = await this.#dial(protocol, signal);
    this.#socket = socket;
    for (const message of this.#early.messages.splice(0)) socket.send(message);
    const late = `it had not begun the conversation after ${HANDSHAKE_SEC} s. ${this.#vendor.usualNextStep}`;
    const timer = setTimeout(() => this.#settleHandshake(placedNoCall(this.#vendor.name, late)), 1000 * HANDSHAKE_SEC);
    const error = await handshake;
    clearTimeout(timer);
    const close = async (): Promise<void> => {
      this.tools.close();
      await socket.close();
      await this.tools.settle();
      protocol.finish?.();
      this.transcript.report();
    };
    if (!error) return { send: (frame) => this.#encode && this.send(protocol.wrapAudio(this.#encode(frame))), close };
    await close();
    throw error;
  }

  send(message: Message | Buffer): void {
    const data = Buffer.isBuffer(message) ? message : JSON.stringify(message);
    if (this.#socket) this.#socket.send(data);
    else this.#early.messages.push(data);
  }

  /** Ends the handshake. */
  begin({ input, output }: AudioFormats): void {
    this.#encode = createEncoder(input, this.#endpoint.sampleRate);
    this.voice.restart(output);
    for (const bytes of this.#early.audio.splice(0)) this.voice.play(bytes);
    this.#settleHandshake();
  }

  /** Takes bytes or base64, and gives the seconds that it queued. */
  play(audio: unknown): number {
    const bytes = Buffer.isBuffer(audio) ? audio : readBase64(audio);
    if (!bytes) this.refuse('audio that is not base64');
    else if (hasWavHeader(bytes)) this.refuse('audio with a WAV header');
    else if (this.hasBegun) return this.voice.play(bytes);
    else {
      this.#early.bytes += bytes.length;
      if (this.#early.bytes > MAX_EARLY_BYTES) this.refuse('a flood of audio before the conversation had begun');
      else this.#early.audio.push(bytes);
    }
    return 0;
  }

  /** The client's part of a barge-in. */
  drop(): void {
    this.voice.drop();
    this.transcript.noteClear();
  }

  quote(said: unknown): string {
    return quote(said, this.#endpoint.secrets);
  }

  /** Ends the call on an error of the vendor's. */
  failOn(code: unknown, said: unknown): void {
    const named = typeof code === 'number' ? code : this.quote(code);
    const what = `it reported ${named ? `the error ${named}` : 'an error'}${inBrackets(this.quote(said))}`;
    this.stop(what, advise(this.#vendor, code));
  }

  /** Ends the call on a message that the protocol does not allow. */
  refuse(fault: string): void {
    this.stop(`it sent ${fault}`, `Check that "baseUrl" is ${this.#vendor.name}'s own, or left out.`);
  }

  stop(why: string, nextStep: string): void {
    const { name } = this.#vendor;
    if (this.hasBegun) this.#fail(`The call to ${name} broke off at ${callTime(this.line.now)}: ${why}. ${nextStep}`);
    else this.#fail(placedNoCall(name, `${why}. ${nextStep}`).message);
  }

  #fail(reason: string): void {
    this.tools.close();
    if (this.hasBegun) this.line.fail(reason);
    else this.#settleHandshake(new HotatoError('backend_unavailable', reason));
  }

  #dial(protocol: VendorProtocol, signal: AbortSignal): Promise<Socket> {
    const [{ line }, vendor] = [this, this.#vendor];
    const onRefusal = (status: number | undefined): HotatoError =>
      placedNoCall(
        vendor.name,
        status
          ? `it answered ${status}. ${advise(vendor, status)}`
          : `${withoutSecretParts(new URL(this.#endpoint.url))} cannot be reached. Check the network.`,
      );
    const onClose = (code: number, reason: string): void => {
      if (this.hasBegun && isOrderly(code)) line.hangUp();
      else
        this.stop(`it closed the connection with code ${code}${inBrackets(this.quote(reason))}`, advise(vendor, code));
    };
    const onMessage = (data: Buffer, isBinary: boolean): undefined => void this.#take(protocol, data, isBinary);
    const watched = {
      callId: line.callId,
      get now(): number {
        return line.now;
      },
      hangUp: (): void => line.hangUp(),
      fail: (reason: string): void => this.#fail(reason),
    };
    return dial({ ...this.#endpoint, subprotocol: vendor.subprotocol, onMessage, onClose, onRefusal }, watched, signal);
  }

  #take({ handlers, others, takeBinary }: VendorProtocol, data: Buffer, isBinary: boolean): void {
    const message = isBinary ? undefined : parsePlainJson(data.toString());
    const type = isRecord(message) && typeof message.type === 'string' ? message.type : '';
    this.#bytes += data.length;
    if (++this.#messages > MAX_MESSAGES || this.#bytes > MAX_BYTES) this.refuse('a flood of messages');
    else if (isBinary && takeBinary) takeBinary(data);
    else if (!isRecord(message)) this.refuse('a frame that is not a JSON object');
    else if (Object.hasOwn(handlers, type)) handlers[type]?.(message);
    else if (!others.test(type)) this.line.ignore?.(type);
  }
}
