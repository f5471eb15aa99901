import { rounded } from '@hotato/base';
import { CONNECTED_SEC, type Cue, type Span, type Thresholds } from '@hotato/core';
import { amplitude } from '@hotato/corpus';
import { EAR_SLACK_SEC, Ear, type HeardTurn } from './ear.js';
import type { CallLine } from './line.js';
import { missedCue } from './misses.js';
import type { EarlyQuestion, Linger, Miss, PlannedCutIn, PlannedEcho, Worded } from './moves.js';
import { ANSWER_WAIT_SEC, isToolRunning, PATIENCE } from './patience.js';
import { reachSilence, reachSpeech } from './reach.js';
import { copyPadded, isMidSound, LINE_FRAMES_PER_SEC } from './samples.js';

/**
 * Something the caller does: it gives one frame for each 20 ms, or nothing for silence. It gives a promise while the script
 * makes up its mind, which is silence too, unless the clock can wait.
 */
export type Act<Outcome = void> = Generator<Float32Array | Promise<void> | undefined, Outcome, void>;

/** A sound that the caller made. */
export interface Sound extends Span, Worded {}

/** A scripted moment as it was played. */
export interface Played extends Pick<Cue, 'expect' | 'at' | 'turn' | 'until' | 'bufferedSec'> {
  /** The agent's speech that it cut into. */
  readonly speech?: HeardTurn;
}

export interface CallerManner {
  readonly sampleRate: number;
  readonly thresholds: Thresholds;
  readonly hasEcho: boolean;
  readonly expectsGreeting: boolean;
  readonly greetingWaitSec?: number;
  readonly timeoutSec: number;
}

const GREETING_WAIT_SEC = 3;
/** For an agent that gives no greeting to be ready. */
const OPENING_WAIT_SEC = 0.5;
/** An agent that answers its own echo begins again within this time. */
const ECHO_PATIENCE_SEC = 2.5;
const HOLE_WAIT_SEC = 3.5;

/** The test caller's conduct. It knows nothing of clocks or transports: each frame it gives is 20 ms of the call. */
export class Caller {
  readonly ear: Ear;
  readonly played: Played[] = [];
  readonly sounds: { start: number; end: number; text?: string }[] = [];
  /** When it stayed silent only in case the agent had more to say. */
  readonly lingers: Span[] = [];
  /** The frame of the recording that is being made. */
  frame = CONNECTED_SEC * LINE_FRAMES_PER_SEC;
  /** True once all that is left is to hear the agent out, so that it may hang up. */
  isDone = false;
  /** True while its sound is for the recording alone, since the agent is told of the key in a message. */
  isSignalling = false;
  /** Whether the script has itself heard out the answer to the caller's last turn. */
  hasListened = false;
  /** The last moment's verdict is not known before this. */
  settledSec = 0;
  readonly line: CallLine;
  readonly manner: CallerManner;
  /** The caller's last turn that calls for an answer. */
  #asked: Span | undefined;
  /** When each such turn began. */
  readonly #askedAt: number[] = [];

  constructor(line: CallLine, manner: CallerManner) {
    this.line = line;
    this.manner = manner;
    this.ear = new Ear(manner.thresholds.minStopSec, line.clearedAt);
  }

  get now(): number {
    return this.frame / LINE_FRAMES_PER_SEC;
  }

  /** When it stops waiting for anything that it can do without. */
  get leaveSec(): number {
    return this.manner.timeoutSec - PATIENCE.beforeTimeoutSec;
  }

  get asked(): Span | undefined {
    return this.#asked;
  }

  /** The agent's audio in the frame that is being made, or that long before it. */
  agentBefore(delaySec: number): Float32Array {
    const size = this.manner.sampleRate / LINE_FRAMES_PER_SEC;
    const from = this.frame * size - Math.round(delaySec * this.manner.sampleRate);
    return this.line.playback.tape.read(from, from + size);
  }

  *waitUntil(timeSec: number): Act {
    while (this.now < timeSec - 1e-9) yield;
  }

  *speech({ samples, text }: Worded & { readonly samples: Float32Array }): Act {
    this.#word(text);
    const size = this.manner.sampleRate / LINE_FRAMES_PER_SEC;
    for (let at = 0; at < samples.length; at += size) yield copyPadded(samples, at, at + size);
  }

  *say(sound: Act, patienceSec = 0): Act {
    yield* this.#hearOut(patienceSec);
    this.#ask(yield* this.#make(sound));
  }

  /** Speaks only if the agent gives no greeting. What it says next is then taken for that. */
  *open(sound: Act): Act {
    if (!(yield* this.reply())) this.#asked = yield* this.#make(sound);
  }

  /** Speaks a turn with a pause in it. */
  *hesitate(sound: Act): Act {
    yield* this.say(sound);
    this.#noteQuestion({ until: rounded(this.now) });
  }

  /** Speaks, and waits for the answer to begin, for longer than `withinSec` if need be. */
  *ask(sound: Act, withinSec: number, patienceSec = 0): Act {
    yield* this.say(sound, patienceSec);
    this.#noteQuestion({});
    yield* this.#waitForAnswer(withinSec);
  }

  /** Plays a sound over the agent's reply, or says why it could not. */
  *cutIn(move: PlannedCutIn): Act<Miss | undefined> {
    const { expect, sound, text, cue } = move;
    yield* this.waitUntil(cue?.atSec ?? 0);
    const speech = yield* reachSpeech(this, move);
    if ('reason' in speech) return cue ? missedCue(cue, this.ear.turns, this.now) : speech;
    const at = rounded(this.now);
    this.played.push({ expect, at, turn: this.#countReplies(), bufferedSec: rounded(this.line.buffered), speech });
    const made = yield* this.#make('delaySec' in sound ? this.#echo(sound) : this.speech({ samples: sound, text }));
    if (expect === 'yield') this.#ask(made);
    const { yieldWindowSec, afterTurnSec, minStopSec } = this.manner.thresholds;
    this.settledSec = Math.min(at + yieldWindowSec, this.now + afterTurnSec) + minStopSec + EAR_SLACK_SEC;
    return undefined;
  }

  /** Takes its turn before the agent's reply is over, and waits for the answer to begin. */
  *askEarly(move: EarlyQuestion): Act<Miss | undefined> {
    const reached = yield* move.silenceSec === undefined ? reachSpeech(this, move) : reachSilence(this, move);
    if (reached && 'reason' in reached) return reached;
    // The reply that the caller spoke in counts, though none of it may have been heard yet.
    const turn = this.#countReplies() + Number(!reached && move.stretch === 0) + 1;
    this.played.push({ expect: 'respond', at: rounded(this.now), turn, bufferedSec: 0 });
    this.#ask(yield* this.#make(this.speech(move)));
    yield* this.#waitForAnswer(move.withinSec, reached);
    return undefined;
  }

  /** Waits for the agent's reply, and then for a stop in it. */
  *listen(): Act {
    yield* this.#hearOut(0);
    while (yield* this.#waitOutHole()) yield* this.#waitForSilence(0);
    this.hasListened = true;
  }

  /** Unless it is a guess, it also waits out the work of the agent's tools. It never makes the call outlast its timeout. */
  *linger({ untilSec, isGuess }: Linger): Act {
    const start = this.now;
    for (let giveUpSec = untilSec; !this.ear.turn; yield) {
      if (!isGuess && isToolRunning(this.line.reportedSpans, this.now))
        giveUpSec = Math.max(untilSec, this.now + ANSWER_WAIT_SEC);
      if (this.now >= Math.min(giveUpSec, this.leaveSec)) break;
    }
    if (isGuess && this.now > start) this.lingers.push({ start: rounded(start), end: rounded(this.now) });
  }

  /** Stays on until the last moment can be judged. */
  *settle(): Act {
    yield* this.waitUntil(this.settledSec);
    const giveUpSec = Math.min(this.soundEndSec + ANSWER_WAIT_SEC, this.leaveSec);
    while (this.#mayHaveDied && this.now < giveUpSec) yield;
  }

  /** Stays on for what the last step was meant to show. */
  *finish(): Act {
    yield* this.settle();
    const last = this.played.at(-1);
    if (last?.speech && last.at >= rounded(this.#asked?.start ?? 0)) {
      while (!this.ear.turn && last.expect === 'yield' && this.now < this.soundEndSec + ANSWER_WAIT_SEC) yield;
      if (this.ear.turn !== last.speech && this.ear.turn)
        yield* this.waitUntil(this.ear.turn.start + 2 * EAR_SLACK_SEC);
      this.isDone = true;
      return;
    }
    this.isDone = (yield* this.reply()) !== undefined;
    do yield* this.#waitForSilence(0);
    while (yield* this.#waitOutHole());
  }

  /** Audio that ran dry in mid-sound may be a hole in the reply, and not its end. True if the reply went on. */
  *#waitOutHole(): Act<boolean> {
    const { runs, tape } = this.line.playback;
    const drySec = runs.at(-1)?.end ?? 0;
    if (this.now - drySec < EAR_SLACK_SEC || !isMidSound(tape, drySec, this.manner.sampleRate, this.ear.peakDb))
      return false;
    while (!this.ear.turn && this.now < drySec + HOLE_WAIT_SEC) yield;
    return this.ear.turn !== undefined;
  }

  /** Whether the agent's packets ended with the speech that was last cut into, so that only its answer can show a stop. */
  get #mayHaveDied(): boolean {
    const [{ expect, speech } = {}, { unheardFromSec = Infinity }] = [this.played.at(-1), this.line.playback];
    return (
      expect === 'yield' && unheardFromSec < (speech?.end ?? 0) + this.manner.thresholds.minStopSec + EAR_SLACK_SEC
    );
  }

  get soundEndSec(): number {
    return this.sounds.at(-1)?.end ?? -Infinity;
  }

  *#make(sound: Act): Act<Span> {
    const made = { start: this.now, end: Infinity };
    this.sounds.push(made);
    yield* sound;
    made.end = this.now;
    return made;
  }

  /** Notes what the sound that has just begun says. */
  #word(text: string | undefined): void {
    (this.sounds.at(-1) as Caller['sounds'][number]).text = text;
  }

  *#echo({ lengthSec, db, delaySec }: PlannedEcho): Act {
    this.#word('');
    for (const end = this.now + lengthSec; this.now < end; )
      yield this.agentBefore(delaySec).map((sample) => sample * amplitude(db));
  }

  #ask(turn: Span): void {
    this.#asked = turn;
    this.#askedAt.push(turn.start);
    this.hasListened = false;
  }

  #noteQuestion(more: Pick<Cue, 'until'>): void {
    const { start } = this.#asked as Span;
    const turn = this.#countReplies(start) + 1;
    this.played.push({ expect: 'respond', at: rounded(start), turn, bufferedSec: 0, ...more });
  }

  /** How many of the caller's turns before that time the agent has begun an answer to. */
  #countReplies(beforeSec = Infinity): number {
    return this.#askedAt.filter(
      (askedSec, index, all) =>
        askedSec < beforeSec &&
        this.ear.turns.some(({ start }) => start > askedSec && start < (all[index + 1] ?? Infinity)),
    ).length;
  }

  /** `earlier` is speech that the caller spoke over, which is no answer. */
  *#waitForAnswer(withinSec: number, earlier?: HeardTurn): Act {
    const giveUpSec = this.now + Math.max(ANSWER_WAIT_SEC, withinSec + 1);
    while ((!this.ear.isSounding || this.ear.turn === earlier) && this.now < giveUpSec) yield;
    yield* this.waitUntil(this.now + 2 * EAR_SLACK_SEC);
  }

  *#hearOut(patienceSec: number): Act {
    // An agent that talked through an interruption owes no answer to it.
    const talkedThrough = (): boolean =>
      (this.ear.turns.at(-1)?.end ?? 0) > (this.#asked?.end ?? Infinity) + EAR_SLACK_SEC;
    while (this.ear.turn) yield;
    if (!talkedThrough()) yield* this.reply();
    yield* this.settle();
    yield* this.#waitForSilence(patienceSec);
  }

  *#waitForSilence(patienceSec: number): Act {
    const silentSec = Math.max(patienceSec, this.manner.hasEcho ? ECHO_PATIENCE_SEC : 0);
    while (this.ear.turn || this.now < (this.ear.turns.at(-1)?.end ?? -Infinity) + silentSec) yield;
  }

  /** The agent's greeting, or its answer to the caller's last turn, once that has begun. */
  *reply(counts: (turn: HeardTurn) => boolean = () => true): Act<HeardTurn | undefined> {
    const since = this.#asked?.start ?? -Infinity;
    const answer = (): HeardTurn | undefined => this.ear.turns.findLast((turn) => turn.start > since && counts(turn));
    const giveUpSec = (): number =>
      this.#asked
        ? Math.max(this.#asked.end, this.ear.turns.at(-1)?.end ?? 0) + ANSWER_WAIT_SEC
        : CONNECTED_SEC + this.greetingWaitSec;
    while (!answer() && this.now < giveUpSec()) yield;
    return answer();
  }

  get greetingWaitSec(): number {
    return this.manner.expectsGreeting ? (this.manner.greetingWaitSec ?? GREETING_WAIT_SEC) : OPENING_WAIT_SEC;
  }
}
