import { HotatoError, rounded } from '@hotato/base';
import type { TraceSpan } from '@hotato/core';
import type { Clock } from './clock.js';
import { Reports } from './evidence/reports.js';
import { PacketPlayback } from './packets/packet-playback.js';
import { type Playback, QueuePlayback } from './playback.js';
import type {
  AudioPacket,
  PacketLine,
  SpanReport,
  TextReport,
  ToolCallReport,
  ToolOutcome,
  Transport,
} from './transport.js';

/** Twilio's own limit. */
const MAX_BUFFERED_SEC = 600;
const MAX_MESSAGES = 1_000_000;
const MAX_EVENTS = 100_000;
/** Over all of a call's marks. */
const MAX_NAME_CHARACTERS = 4 * 2 ** 20;
const MAX_IGNORED_TYPES = 10;
/** Anything else may be what someone said, and is not repeated. */
const TYPE_NAME = /^[a-z][\w.:-]{0,59}$/i;
const FLOOD_ADVICE = 'Look for a loop that sends without end.';

export const isTypeName = (type: unknown): type is string => typeof type === 'string' && TYPE_NAME.test(type);

/** The types of span that a test caller can see. */
export const LINE_EVENTS = ['clear', 'pause', 'resume', 'mark', 'mark_reached', 'dtmf', 'termination'] as const;

/** The line of one call: it plays what the agent sends, and keeps a record of what happened. */
export class CallLine implements Required<PacketLine> {
  readonly callId: string;
  readonly reports: Reports;
  readonly events: TraceSpan[] = [];
  readonly ignored = new Map<string, number>();
  /** When the agent cleared its audio. */
  readonly clearedAt: number[] = [];
  /** Set once the agent's side has ended the call. */
  ending: 'hung-up' | HotatoError | undefined;
  readonly #clock: Clock;
  readonly #queue: QueuePlayback;
  readonly #packets: PacketPlayback;
  /** Whichever of those the transport uses. */
  #chosen: Playback | undefined;
  #messages = 0;
  #nameCharacters = 0;

  constructor(clock: Clock, { sampleRate, reportsEveryToolCall = false }: Transport, callId: string) {
    this.callId = callId;
    this.reports = new Reports(this, reportsEveryToolCall);
    this.#clock = clock;
    this.#queue = new QueuePlayback(sampleRate);
    this.#packets = new PacketPlayback(sampleRate);
  }

  get playback(): Playback {
    return this.#chosen ?? this.#queue;
  }

  get now(): number {
    return this.#clock.now;
  }

  get buffered(): number {
    this.playback.advance(this.now);
    return this.playback.bufferedSec;
  }

  get isPaused(): boolean {
    return this.#queue.isPaused;
  }

  /** What the transport has carried so far. A tool call that is still running has no `end`. */
  get reportedSpans(): readonly TraceSpan[] {
    return this.reports.carried.spans;
  }

  play(samples: Int16Array): void {
    this.#checkSamples(samples);
    if (!this.#acceptsFor(this.#queue)) return;
    // A copy, since a sender may fill the same buffer again.
    this.#queue.queue(samples.slice(), this.now);
    this.#checkBacklog();
  }

  playPacket(packet: AudioPacket): void {
    const { samples, sequence, timestamp, stream = 0 } = packet;
    this.#checkSamples(samples);
    if (![sequence, timestamp, stream].every(Number.isSafeInteger))
      this.fail('A packet was played without its counts. Give line.playPacket() a whole "sequence" and "timestamp".');
    if (!this.#acceptsFor(this.#packets)) return;
    this.#packets.receive(packet, this.now);
    this.#checkBacklog();
  }

  clear(): void {
    if (!this.#acceptsFor(this.#queue)) return;
    this.note('clear', { buffered_sec: rounded(this.#queue.bufferedSec) });
    this.clearedAt.push(this.now);
    this.reports.noteClear();
    this.#queue.clear();
  }

  pause(): void {
    if (!this.#acceptsFor(this.#queue)) return;
    this.note('pause', { buffered_sec: rounded(this.#queue.bufferedSec) });
    this.#queue.isPaused = true;
  }

  resume(): void {
    if (!this.#acceptsFor(this.#queue) || !this.#queue.isPaused) return;
    this.note('resume');
    this.#queue.isPaused = false;
  }

  mark(name: string, onReached: () => void): void {
    this.#nameCharacters += String(name).length;
    if (this.#nameCharacters > MAX_NAME_CHARACTERS)
      this.fail('The agent flooded the line: the names of its marks came to over 4 MB. Give them short names.');
    if (!this.#acceptsFor(this.#queue)) return;
    this.note('mark', { name });
    this.#queue.mark(() => {
      this.note('mark_reached', { name });
      onReached();
    });
  }

  ignore(type: unknown): void {
    if (!this.#accepts()) return;
    const hasRoom = this.ignored.size < MAX_IGNORED_TYPES || this.ignored.has(type as string);
    const name = isTypeName(type) && hasRoom ? type : 'other';
    this.ignored.set(name, (this.ignored.get(name) ?? 0) + 1);
  }

  reportToolCall(call: ToolCallReport): (outcome?: ToolOutcome) => void {
    return this.reports.addToolCall(call);
  }

  reportText(text: TextReport): void {
    this.reports.addText(text);
  }

  reportSpan(span: SpanReport): void {
    this.reports.addSpan(span);
  }

  hangUp(): void {
    this.ending ??= 'hung-up';
  }

  fail(reason: string): void {
    this.ending ??= new HotatoError('call_failed', reason);
  }

  note(type: (typeof LINE_EVENTS)[number], payload: TraceSpan['payload'] = {}): void {
    this.events.push({ id: `s_${this.events.length}`, type, start: rounded(this.now), payload });
  }

  #accepts(): boolean {
    if (++this.#messages > MAX_MESSAGES || this.events.length > MAX_EVENTS)
      this.fail(`The agent flooded the line with messages. ${FLOOD_ADVICE}`);
    if (this.ending) return false;
    this.#queue.advance(this.now);
    return true;
  }

  #acceptsFor(playback: Playback): boolean {
    this.#chosen ??= playback;
    if (this.#chosen !== playback)
      this.fail('The transport used line.playPacket() beside play, clear, pause or mark. Keep to one way in a call.');
    return this.#accepts();
  }

  #checkSamples(samples: Int16Array): void {
    if (Object.prototype.toString.call(samples) !== '[object Int16Array]')
      this.fail('The agent played something other than an Int16Array. Give line.play() 16-bit samples.');
  }

  #checkBacklog(): void {
    if (this.playback.bufferedSec > MAX_BUFFERED_SEC)
      this.fail(
        `The agent flooded the line: over ${MAX_BUFFERED_SEC / 60} minutes of its audio was waiting to be played. ${FLOOD_ADVICE}`,
      );
  }
}
