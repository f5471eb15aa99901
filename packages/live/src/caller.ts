import { rounded, seconds } from '@hotato/base';
import type { Cue, Expectation, MissedCue, Refusal, Thresholds } from '@hotato/core';
import { amplitude } from '@hotato/corpus';
import { CONNECTED_SEC } from './clock.js';
import { Ear, type HeardTurn } from './ear.js';
import type { CallLine } from './line.js';
import { copyPadded, FRAMES_PER_SEC } from './samples.js';
import { KEY_SEC, keyTone } from './script/sounds.js';
import type { Connection } from './transport.js';

/** Something the caller does: it gives one frame for each 20 ms, or nothing for silence. */
export type Act<Outcome = void> = Generator<Float32Array | undefined, Outcome, void>;

/** A scripted moment as it was played. */
export interface Played extends Pick<Cue, 'expect' | 'at' | 'bufferedSec'> {
  /** The agent's turn that it cut into. */
  readonly turn?: HeardTurn;
}

const GREETING_WAIT_SEC = 3;
const ANSWER_WAIT_SEC = 10;
/** The detector and the ear can place an edge this far apart. */
const SLACK_SEC = 0.2;

/** The test caller's conduct. It knows nothing of clocks or transports: each frame it gives is 20 ms of the call. */
export class Caller {
  readonly ear: Ear;
  readonly played: Played[] = [];
  readonly missed: MissedCue[] = [];
  /** The frame of the recording that is being made. */
  frame = CONNECTED_SEC * FRAMES_PER_SEC;
  /** True once all that is left is to hear the agent out, so that it may hang up. */
  isDone = false;
  readonly #line: CallLine;
  readonly #sampleRate: number;
  readonly #thresholds: Thresholds;
  /** When the caller last began a turn that calls for an answer, and when it ended. */
  #asked: { readonly start: number; readonly end: number } | undefined;
  /** The last moment's verdict is not known before this. */
  #settledSec = 0;
  #soundEndSec = -Infinity;

  constructor(line: CallLine, sampleRate: number, thresholds: Thresholds) {
    this.#line = line;
    this.#sampleRate = sampleRate;
    this.#thresholds = thresholds;
    this.ear = new Ear(thresholds.minStopSec);
  }

  get now(): number {
    return this.frame / FRAMES_PER_SEC;
  }

  /** The agent's audio in the frame that is being made, or that long before it. */
  agentBefore(delaySec: number): Float32Array {
    const size = this.#sampleRate / FRAMES_PER_SEC;
    const from = this.frame * size - Math.round(delaySec * this.#sampleRate);
    return this.#line.playback.tape.read(from, from + size);
  }

  *waitUntil(timeSec: number): Act {
    while (this.now < timeSec - 1e-9) yield;
  }

  *sound(samples: Float32Array): Act {
    const size = this.#sampleRate / FRAMES_PER_SEC;
    for (let at = 0; at < samples.length; at += size) yield copyPadded(samples, at, at + size);
  }

  /** Returns the agent's own voice for a while, as a speakerphone does. */
  *echo(lengthSec: number, db: number, delaySec: number): Act {
    for (const end = this.now + lengthSec; this.now < end; )
      yield this.agentBefore(delaySec).map((sample) => sample * amplitude(db));
  }

  *say(sound: Act): Act {
    yield* this.#hearOut();
    const start = this.now;
    yield* sound;
    this.#soundEndSec = this.now;
    this.#asked = { start, end: this.now };
  }

  /** Speaks, and waits for the answer to begin, for longer than `withinSec` if need be. */
  *ask(sound: Act, withinSec: number): Act {
    yield* this.say(sound);
    const { start, end } = this.#asked as HeardTurn;
    this.played.push({ expect: 'respond', at: rounded(start), bufferedSec: 0 });
    while (!this.ear.isSounding && this.now < end + Math.max(ANSWER_WAIT_SEC, withinSec + 1)) yield;
    yield* this.waitUntil(this.now + 2 * SLACK_SEC);
  }

  *keys(keys: string, connection: Connection): Act {
    for (const key of keys) {
      this.#line.note('dtmf', { digit: key });
      connection.press?.(key);
      const next = this.now + 2 * KEY_SEC;
      if (!connection.press) yield* this.sound(keyTone(key, this.#sampleRate));
      yield* this.waitUntil(next);
    }
  }

  /** Plays `sound` over the agent's reply, or says why it could not. */
  *cutIn(expect: Expectation, afterSec: number, sound: Act): Act<Refusal | undefined> {
    const turn = yield* this.#reply();
    if (!turn) return this.#noReply();
    const { yieldWindowSec, afterTurnSec, minStopSec, turnGapSec, minSpeechSec } = this.#thresholds;
    // In a breath there is nothing to stop, and too soon after its own last sound this would not be a new turn.
    const dueSec = Math.max(
      turn.start + Math.max(afterSec, 2 * minSpeechSec),
      this.#soundEndSec + turnGapSec + SLACK_SEC,
    );
    while (this.ear.turn === turn && (this.now < dueSec - 1e-9 || !this.ear.isSounding)) yield;
    if (this.ear.turn !== turn) {
      return {
        reason: `The agent's reply ended after ${seconds(turn.end - turn.start)}, before the caller could cut in at ${seconds(dueSec - turn.start)}.`,
        nextStep: 'Lower "after", or ask something with a longer answer.',
      };
    }
    const at = rounded(this.now);
    this.played.push({ expect, at, bufferedSec: rounded(this.#line.buffered), turn });
    yield* sound;
    this.#soundEndSec = this.now;
    if (expect === 'yield') this.#asked = { start: at, end: this.now };
    this.#settledSec = Math.min(at + yieldWindowSec, this.now + afterTurnSec) + minStopSec + SLACK_SEC;
    return undefined;
  }

  /** How long the agent's reply lasts when it is left alone, up to a limit. */
  *listen(limitSec: number): Act<number> {
    const turn = yield* this.#reply();
    while (turn && this.ear.turn === turn && turn.end - turn.start < limitSec) yield;
    return turn ? turn.end - turn.start : 0;
  }

  /** Stays on until the last moment can be judged. */
  *settle(): Act {
    yield* this.waitUntil(this.#settledSec);
  }

  /** Stays on for what the last step was meant to show. */
  *finish(): Act {
    yield* this.settle();
    const last = this.played.at(-1);
    if (last && last.at >= (this.#asked?.start ?? 0)) {
      while (!this.ear.turn && last.expect === 'yield' && this.now < this.#soundEndSec + ANSWER_WAIT_SEC) yield;
      if (this.ear.turn !== last.turn && this.ear.turn) yield* this.waitUntil(this.ear.turn.start + 2 * SLACK_SEC);
      return;
    }
    this.isDone = (yield* this.#reply()) !== undefined;
    while (this.ear.turn) yield;
  }

  *#hearOut(): Act {
    // An agent that talked through an interruption owes no answer to it.
    const talkedThrough = (): boolean => (this.ear.turns.at(-1)?.end ?? 0) > (this.#asked?.end ?? Infinity) + SLACK_SEC;
    while (this.ear.turn) yield;
    if (!talkedThrough()) yield* this.#reply();
    while (this.ear.turn || this.now < this.#settledSec) yield;
  }

  /** The agent's greeting, or its answer to the caller's last turn, once that has begun. */
  *#reply(): Act<HeardTurn | undefined> {
    const since = this.#asked?.start ?? -Infinity;
    const answer = (): HeardTurn | undefined => this.ear.turns.findLast(({ start }) => start > since);
    const patience = (): number =>
      this.#asked
        ? Math.max(this.#asked.end, this.ear.turns.at(-1)?.end ?? 0) + ANSWER_WAIT_SEC
        : CONNECTED_SEC + GREETING_WAIT_SEC;
    while (!answer() && this.now < patience()) yield;
    return answer();
  }

  #noReply(): Refusal {
    return this.#asked
      ? {
          reason: `The agent said nothing for ${ANSWER_WAIT_SEC} s after the caller spoke, so there was nothing to cut into.`,
          nextStep: "Check the agent's log, and that it uses this transport's audio format.",
        }
      : {
          reason: `The agent gave no greeting in ${GREETING_WAIT_SEC} s, so there was nothing to cut into.`,
          nextStep: 'Begin the script with say() to get it talking, or with pause() if its greeting is slow.',
        };
  }
}
