import { HARMLESS_LATENESS_SEC, MAX_CONCEALED_SEC, type Span } from '@hotato/core';
import { ALWAYS_SOUND_DB } from '../ear.js';
import type { Delivery, Playback } from '../playback.js';
import { FULL_SCALE, levelDb, measurePower, Tape, toPcm } from '../samples.js';
import type { AudioPacket } from '../transport.js';
import { type Arrival, BUNCH_SEC, HINDSIGHT_SEC, JITTER_SEC, type PlacedPacket, placePacket } from './placing.js';

/** A packet whose place is not final is drafted no further ahead than this. */
const DRAFT_AHEAD_SEC = 2;
const QUIET_DB = ALWAYS_SOUND_DB + 20 * Math.log10(FULL_SCALE);
/** An agent that has sent this much silence in one piece sends all of its silence. */
const STREAMED_SILENCE_SEC = 1;
/** A phone's jitter buffer is well short of this. */
const MOST_KEPT_SEC = 1.5;

/** How far the packets have been laid on the tape. */
interface Cursor {
  readonly last?: PlacedPacket;
  /** The last packet, even one with no audio. */
  readonly counted?: Arrival;
  /** How many have gone missing since the last with audio. */
  readonly missing: number;
  readonly hasStreamedSilence?: boolean;
  readonly hasPaused?: boolean;
}

const compare = (one: Pick<Arrival, 'stream' | 'sequence'>, other: Arrival): number =>
  one.stream - other.stream || one.sequence - other.sequence;

/**
 * What a caller would hear of audio that comes in packets, less the delay of their jitter buffer. The last half second
 * of it is a draft, which is laid again as more packets come.
 */
export class PacketPlayback implements Playback {
  readonly tape = new Tape();
  readonly deliveries: Delivery[] = [];
  readonly runs: Span[] = [];
  readonly bursts: Span[] = [];
  readonly lagSec = JITTER_SEC;
  readonly #rate: number;
  readonly #losses: Span[] = [];
  /** The packets whose places are not final, in the order that they were sent. */
  readonly #pending: Arrival[] = [];
  #undraftedSamples = 0;
  #witnesses: Arrival[] = [];
  #lastArrived = -Infinity;
  #final: Cursor = { missing: 0 };
  #draft: Cursor = this.#final;
  #drafted = 0;
  #takeBackDraft: (() => void) | undefined;
  #now = 0;

  constructor(sampleRate: number) {
    this.#rate = sampleRate;
  }

  get bufferedSec(): number {
    return (Math.max(0, (this.#draft.last?.end ?? 0) - this.#now) + this.#undraftedSamples) / this.#rate;
  }

  get position(): number {
    return Math.max(0, Math.min(this.#now, this.#final.last?.end ?? 0));
  }

  get unheardFromSec(): number | undefined {
    const { last, counted } = this.#draft;
    return last && last.packet === counted && last.end < this.#now ? last.end / this.#rate : undefined;
  }

  /** Only a later packet shows a loss at the very end. But an agent that never stops sending does not stop in mid-sound. */
  get losses(): Span[] {
    const { last, missing, hasStreamedSilence, hasPaused } = this.#draft;
    if (!last) return this.#losses;
    const isCutOff = !last.packet.isQuiet && hasStreamedSilence && !hasPaused;
    const hasDied = isCutOff && this.#now - last.end > HINDSIGHT_SEC * this.#rate;
    const end = hasDied ? this.#now : Math.min(this.#now, last.end + missing * last.packet.samples.length);
    return end > last.end ? [...this.#losses, this.#toSpan(last.end, end)] : this.#losses;
  }

  /** It drops a duplicate, a packet whose neighbours' places are final, and a stream that goes on beside a newer one. */
  receive({ samples, sequence, timestamp, stream = 0 }: AudioPacket, nowSec: number): void {
    const [order, arrived] = [{ stream, sequence }, this.#toSamples(nowSec)];
    const index = this.#pending.findLastIndex((each) => compare(order, each) >= 0);
    const before = this.#pending[index] ?? this.#final.counted;
    if (before && compare(order, before) <= 0) return;
    const overtaker = this.#pending[index + 1];
    if (overtaker && overtaker.stream > stream && arrived - overtaker.sentBy > JITTER_SEC * this.#rate) return;
    const packet: Arrival = {
      ...{ ...order, timestamp, arrived, sentBy: overtaker?.stream === stream ? overtaker.sentBy : arrived },
      // A copy, since a sender may fill the same buffer again.
      samples: samples.slice(),
      isQuiet: levelDb(samples) < QUIET_DB,
    };
    this.#pending.splice(index + 1, 0, packet);
    this.#undraftedSamples += samples.length;
    if (samples.length === 0) return;
    if (arrived - this.#lastArrived >= BUNCH_SEC * this.#rate) this.#witnesses.push(packet);
    this.#lastArrived = arrived;
  }

  advance(nowSec: number): void {
    this.#now = this.#toSamples(nowSec);
    this.#takeBackDraft?.();
    const finalUntil = this.#now - HINDSIGHT_SEC * this.#rate;
    const firstOpen = this.#pending.findIndex(({ sentBy }) => sentBy >= finalUntil);
    for (const packet of this.#pending.splice(0, firstOpen === -1 ? Infinity : firstOpen))
      this.#final = this.#lay(this.#final, packet);
    this.#witnesses = this.#witnesses.filter(({ arrived }) => arrived >= finalUntil);

    this.#takeBackDraft = this.#save();
    [this.#draft, this.#drafted, this.#undraftedSamples] = [this.#final, 0, 0];
    for (const packet of this.#pending) {
      if ((this.#draft.last?.end ?? 0) > this.#now + DRAFT_AHEAD_SEC * this.#rate) {
        this.#undraftedSamples += packet.samples.length;
      } else {
        this.#draft = this.#lay(this.#draft, packet);
        this.#drafted++;
      }
    }
  }

  preview(from: number, aheadSec: number): Int16Array {
    const until = Math.min(this.#now + aheadSec * this.#rate, this.#draft.last?.end ?? 0);
    return toPcm(this.tape.read(from, Math.max(this.#now, until)));
  }

  listWaiting(): Int16Array[] {
    return [this.preview(this.#now, Infinity), ...this.#pending.slice(this.#drafted).map(({ samples }) => samples)];
  }

  /** It gives a function that takes back all that is laid from now on. */
  #save(): () => void {
    const lists = [this.runs, this.deliveries, this.#losses, this.bursts].map((list) => ({
      list,
      length: list.length,
    }));
    const [run, end] = [this.runs.at(-1), this.#final.last?.end ?? 0];
    return () => {
      for (const { list, length } of lists) list.length = length;
      if (run) this.runs[this.runs.length - 1] = run;
      this.tape.write(new Int16Array((this.#draft.last?.end ?? 0) - end), end);
    };
  }

  #lay(cursor: Cursor, packet: Arrival): Cursor {
    const { last, counted } = cursor;
    const missing = cursor.missing + (counted?.stream === packet.stream ? packet.sequence - counted.sequence - 1 : 0);
    if (packet.samples.length === 0) return { ...cursor, counted: packet, missing };
    const placed = placePacket(packet, { rate: this.#rate, last, missing, witnesses: this.#witnesses });
    const { start, end, quietFor } = placed;
    if (last && placed.lost > 0 && start > last.end) this.#mend(last, placed);
    // Either the network held it up, or the agent answered later than its timestamp says.
    if (placed.isOnset && packet.sentBy - start > HARMLESS_LATENESS_SEC * this.#rate)
      this.#note(this.#losses, start, packet.sentBy);
    if (!packet.isQuiet && end - packet.sentBy > MOST_KEPT_SEC * this.#rate)
      this.#note(this.bursts, packet.sentBy, end);
    const from = Math.max(start, last?.end ?? 0);
    this.#write(packet.samples.subarray(from - start), from, placed.isCatchingUp);
    this.deliveries.push({ arrivedSec: packet.sentBy / this.#rate, playedUntilSec: end / this.#rate });
    const silence = Math.min(quietFor, end - this.#toSamples(this.runs.at(-1)?.start ?? 0));
    return {
      ...{ last: placed, counted: packet, missing: 0 },
      hasStreamedSilence: cursor.hasStreamedSilence || silence >= STREAMED_SILENCE_SEC * this.#rate,
      hasPaused: cursor.hasPaused || (last && start - last.end - placed.lost > HINDSIGHT_SEC * this.#rate),
    };
  }

  #mend(last: PlacedPacket, { start, lost, packet }: PlacedPacket): void {
    const hole = start - last.end;
    if (hole > lost + JITTER_SEC * this.#rate) {
      // The agent paused too, and nothing shows on which side of that the audio was.
      this.#note(this.#losses, last.end, last.end + lost);
      this.#note(this.#losses, start - lost, start);
      return;
    }
    this.#note(this.#losses, last.end, start);
    if (hole <= MAX_CONCEALED_SEC * this.#rate)
      this.#write(conceal(last.packet.samples, packet.samples, hole), last.end);
  }

  /** A run ends where a backlog is dropped, so that all of a run is equally late. */
  #write(samples: Int16Array, at: number, startsRun = false): void {
    if (samples.length === 0) return;
    this.tape.write(samples, at);
    const [run, added] = [this.runs.at(-1), this.#toSpan(at, at + samples.length)];
    if (run?.end === added.start && !startsRun) this.runs[this.runs.length - 1] = { ...run, end: added.end };
    else this.runs.push(added);
  }

  /** The spans stay in order, and never overlap. */
  #note(spans: Span[], from: number, to: number): void {
    const start = Math.max(from, this.#toSamples(spans.at(-1)?.end ?? 0));
    if (to > start) spans.push(this.#toSpan(start, to));
  }

  #toSpan(start: number, end: number): Span {
    return { start: start / this.#rate, end: end / this.#rate };
  }

  #toSamples(timeSec: number): number {
    return Math.round(timeSec * this.#rate);
  }
}

const measureLevel = (samples: Int16Array): number => Math.sqrt(measurePower(samples));

/**
 * Stands in for lost audio, so that it leaves no hole in a sound. It is the audio before, to and fro, and never louder:
 * a loss cannot make a sound start or stop any sooner than it did.
 */
function conceal(before: Int16Array, after: Int16Array, length: number): Int16Array {
  const lastGain = Math.min(1, measureLevel(after) / (measureLevel(before) || 1));
  return Int16Array.from({ length }, (_, at) => {
    const back = at % (2 * before.length);
    const sample = before[back < before.length ? before.length - 1 - back : back - before.length] as number;
    return sample * (1 + ((lastGain - 1) * at) / length);
  });
}
