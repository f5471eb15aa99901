import { HotatoError, seconds } from '@hotato/base';
import {
  type Aim,
  type Fixture,
  fingerprintRoute,
  nameTurn,
  type RoutePoint,
  requireRecording,
  type Track,
} from '@hotato/core';
import { builtInVoice } from '@hotato/speech';
import type { CallSettings } from '../converse.js';
import type { EvidenceSource } from '../evidence/source.js';
import { type LineOptions, toCallSettings } from '../line-options.js';
import { type LiveCall, toLiveCall } from '../live-call.js';
import type { Miss } from '../moves.js';
import type { Speak } from '../script/clips.js';
import { planMoves } from '../script/plan.js';
import type { Step } from '../script/steps.js';
import type { Transport } from '../transport.js';
import { allowForTurns, placeAgain, SLOW_GREETING_SEC, toEarlierNoise, toMoment } from './moment.js';
import { APART_SEC, isLike, type Reaction, stopAgainAtPoint, stopAtOtherPoints } from './proof.js';
import { lastCue, readReaction, scoreCue, scoreStrictly, withCue } from './reaction.js';
import { readStimulus, type Stimulus } from './stimulus.js';
import { findWays, mayBeInGreeting, type Way, waitOutStops } from './ways.js';

/** Where in the call a moment is played. */
export interface PlacingOptions {
  /** Seconds into the agent's speech. The default is the point at which it was pinned. */
  readonly after?: number;
  /** The agent's turn to go to, where the greeting is 0. The default is the turn that was pinned, or else the first reply. */
  readonly turn?: number;
  /** Steps to play in place of the stored lead-in. The moment is played in the reply to the last of them. */
  readonly leadIn?: readonly Step[];
  /** The agent's own trace, which says why an answer was slow. It is collected only for a `respond` label. */
  readonly evidence?: EvidenceSource;
  /** Gives a voice to the steps of `leadIn` that have text. */
  readonly speak?: Speak;
}

/** What only a command or a search asks of a replay. */
export interface ReplayBudget {
  /** Places one call for a take, whatever comes of it, as where each is billed. */
  readonly isOneCall?: boolean;
  /** Called before every call, retries and proofs included. What it throws ends the replay. */
  readonly beforeCall?: () => void;
}

/** A reply's length is partly chance, and so is a busy machine. */
const TRIES = 3;
const TRIES_NEAR_END = 8;

/** The agents that let that time pass, so that their other calls need not. */
const neverGreeted = new WeakSet<Transport>();
const everHeard = new WeakSet<Transport>();

/** Replays one fixture against one agent, and remembers from take to take what it has learnt of the agent. */
export class Replayer {
  readonly #fixture: Fixture;
  readonly #transport: Transport;
  readonly #options: LineOptions & PlacingOptions & ReplayBudget;
  readonly #stimulus: Stimulus;
  readonly #point: RoutePoint | undefined;
  readonly #settings: CallSettings;
  #ways: Promise<Way[]> | undefined;
  #firstWay = 0;
  #hasHeardAgent = false;
  #hasHeardReply = false;
  /** For each way, the stops at other points that have shown a stop with no clear to follow the caller. */
  readonly #proofs = new Map<Way, Promise<Reaction[] | undefined>>();

  constructor(fixture: Fixture, transport: Transport, options: LineOptions & PlacingOptions & ReplayBudget) {
    const stimulus = readStimulus(fixture, transport.sampleRate);
    this.#fixture = fixture;
    this.#transport = transport;
    this.#options = options;
    this.#stimulus = { ...stimulus, afterSec: options.after ?? stimulus.afterSec };
    const pinned = fixture.route?.point;
    const plain =
      pinned || fixture.label.expect !== 'respond' ? { stretch: 0, afterSec: this.#stimulus.afterSec } : undefined;
    this.#point = (options.after === undefined && pinned) || plain;
    const conditions = options.conditions ?? fixture.route?.conditions;
    this.#settings = toCallSettings({ ...options, conditions }, requireRecording(fixture.call).thresholds);
  }

  /** One call in which the moment was played. It rejects if none could be had. */
  async take(repetition: number): Promise<LiveCall> {
    this.#ways ??= this.#findWays();
    const [ways, seed] = [await this.#ways, this.#settings.seed + repetition];
    if (this.#options.isOneCall) return this.#takeOnce(ways[0] as Way, seed);
    let last: LiveCall | Miss | undefined;
    let hasDropped = false;
    const mostTries = this.#point?.leftSec === undefined ? TRIES : TRIES_NEAR_END;
    for (const way of ways.slice(this.#firstWay)) {
      const isFallback = way.turn === 0 && ways.length > 1;
      if (isFallback && (this.#hasHeardReply || !this.#hasHeardAgent)) break;
      const isLastQuestion = !ways[ways.indexOf(way) + 1]?.turn;
      for (let tries = isLastQuestion ? mostTries : 1; tries > 0; tries--) {
        const played = await this.#play(way, seed);
        const { outcome, hasVerdict } = 'live' in played ? await this.#weigh(played, way, seed) : { outcome: played };
        if (hasVerdict) {
          this.#firstWay = ways.indexOf(way);
          return this.#withWarnings(outcome as LiveCall, isFallback && IN_GREETING, hasDropped && AFTER_A_DROP);
        }
        // On a bad line, what went wrong in the greeting matters less than why the caller had to go there.
        if (!(isFallback && this.#isLineBad && 'reason' in outcome)) last = outcome;
        hasDropped ||= 'live' in played && !('live' in outcome);
        if ('isSilent' in outcome && outcome.isSilent) break;
      }
    }
    if (last && 'live' in last) return last;
    throw this.#toError(last ?? ANSWERS_ONLY_SOMETIMES);
  }

  /** With no other calls to bear it out, a stop with no clear is judged as `callAgent` judges it. */
  async #takeOnce(way: Way, seed: number): Promise<LiveCall> {
    const played = await this.#play(way, seed);
    if (!('live' in played)) throw this.#toError(played);
    const isUnconfirmed = !this.#standsAlone(played) && scoreCue(played, this.#fixture.label).status !== 'not-scorable';
    return this.#withWarnings(played, isUnconfirmed && UNCONFIRMED);
  }

  get #isLineBad(): boolean {
    return Object.values(this.#settings.conditions).some((level) => level !== undefined);
  }

  /** An agent that only this line silences is still there for the other fixtures. */
  #toError({ reason, nextStep, isSilent }: Miss): HotatoError {
    const blamesLine = isSilent && this.#isLineBad && everHeard.has(this.#transport);
    const code = this.#hasHeardAgent || blamesLine ? 'call_failed' : 'backend_unavailable';
    return new HotatoError(code, `${reason} ${blamesLine ? CHECK_HEARING : nextStep}`);
  }

  async #findWays(): Promise<Way[]> {
    const [{ leadIn, speak, turn }, { sampleRate }] = [this.#options, this.#transport];
    const synthesise = (text: string): Promise<Track> => builtInVoice().speak(text);
    if (leadIn) return [{ moves: await planMoves(leadIn, { ...this.#settings, sampleRate, speak, synthesise }) }];
    return findWays(this.#fixture, this.#stimulus.onsetSec, sampleRate, turn);
  }

  /** The moment is played at its own point, or else that far into the same speech. */
  async #play(way: Way, seed: number, afterSec?: number): Promise<LiveCall | Miss> {
    this.#options.beforeCall?.();
    const [{ label, call, route }, { sound }, { patienceSec }] = [this.#fixture, this.#stimulus, way];
    const point = afterSec === undefined ? this.#point : { stretch: this.#point?.stretch ?? 0, afterSec };
    const moment = toMoment(label, { sound, point, patienceSec });
    // A proof asks only whether a stop follows the caller, and may come too early in the reply for a noise before it.
    const noise =
      route && afterSec === undefined ? toEarlierNoise(route, this.#stimulus.afterSec, this.#transport.sampleRate) : [];
    const timeoutSec = this.#options.timeout ?? allowForTurns(way.moves.length);
    const greetingWaitSec = neverGreeted.has(this.#transport) ? undefined : SLOW_GREETING_SEC;
    const { record, evidence, settings } = await placeAgain(
      this.#transport,
      waitOutStops([...way.moves, ...noise, moment, { kind: 'hangUp', orAgent: route?.mayHangUp }]),
      { ...this.#settings, seed, timeoutSec, greetingWaitSec },
      label.expect === 'respond' ? this.#options.evidence : undefined,
    );
    const { miss, missed, played, peakDb } = record;
    if (record.hasGreeted) neverGreeted.delete(this.#transport);
    else if (settings.expectsGreeting) neverGreeted.add(this.#transport);
    this.#hasHeardAgent ||= peakDb > -Infinity;
    if (this.#hasHeardAgent) everHeard.add(this.#transport);
    this.#hasHeardReply ||= way.turn !== 0 && !miss?.isSilent;
    if (missed[0]) return miss ?? missed[0];
    const turn = played.at(-1)?.turn as number;
    if (turn === (way.turn ?? turn))
      return toLiveCall(this.#transport, record, { ...settings, stack: call.stack }, evidence);
    return {
      reason: `The agent left a turn of the lead-in unanswered, so the caller reached ${nameTurn(turn)} and not turn ${way.turn}.`,
      nextStep:
        'Check its log, and listen to the lead-in. If a turn of it is only noise, or the conversation now goes another way, pin the moment with --no-lead-in --turn N, or give replay() a "leadIn" script.',
      isSilent: true,
    };
  }

  /** A verdict that rests on a stop with no clear must be borne out by other calls. */
  async #weigh(call: LiveCall, way: Way, seed: number): Promise<{ outcome: LiveCall | Miss; hasVerdict?: boolean }> {
    if (this.#standsAlone(call)) return { outcome: call, hasVerdict: true };
    const { afterSec } = this.#stimulus;
    const first = readReaction(call, this.#fixture.label);
    if (!first && !lastCue(call).wasSentInFull) return { outcome: call };
    const proof = first && (await this.#prove(first, way, seed));
    if (proof && isLike(first, proof)) return { outcome: withCue(call, { replyGoesOn: true }), hasVerdict: true };
    const reason = first
      ? `The agent fell silent with no "clear", but not in the same way wherever else the caller cut in. It may be that its reply ends by itself, just after the caller cuts in at ${seconds(afterSec)}.`
      : `The agent's reply ends by itself, too soon to show what it does about a caller who cuts in at ${seconds(afterSec)}.`;
    return { outcome: { reason, nextStep: 'Lower "after", or give the agent more to say.' } };
  }

  async #prove(first: Reaction, way: Way, seed: number): Promise<Reaction[] | undefined> {
    const known = await this.#proofs.get(way);
    if (known) return known;
    const { label, route } = this.#fixture;
    const { afterSec } = this.#point as RoutePoint;
    const cutInAt = async (point: number): Promise<Reaction | undefined> => {
      const played = await this.#play(way, seed, point);
      return 'live' in played ? readReaction(played, label) : undefined;
    };
    const proof =
      label.expect === 'hold' && route?.point
        ? stopAgainAtPoint(first, afterSec, cutInAt)
        : stopAtOtherPoints(first, afterSec, cutInAt, route?.point && APART_SEC);
    this.#proofs.set(
      way,
      proof.catch(() => undefined),
    );
    return proof;
  }

  /** Whether the call has a verdict that rests on no stop without a clear. */
  #standsAlone(call: LiveCall): boolean {
    return scoreStrictly(call, this.#fixture.label).status !== 'not-scorable';
  }

  #withWarnings(call: LiveCall, ...more: (string | false)[]): LiveCall {
    const { turn } = lastCue(call);
    const sourceTurn = this.#fixture.route?.sourceTurn ?? turn;
    const warnings = [
      ...(call.live.warnings ?? []),
      ...more,
      sourceTurn !== turn &&
        `The moment happened in turn ${sourceTurn}, and was played in turn ${turn}. A fault that only turn ${sourceTurn} has would not show.`,
    ];
    return { ...call, live: { ...call.live, warnings: warnings.filter((warning) => warning !== false) } };
  }
}

const CHECK_HEARING =
  'If it answers on a clean line, it cannot hear the caller on this one, or takes the noise for a turn that never ends. Check the threshold of its voice detector.';
const IN_GREETING = 'The agent answered no question, so the moment was played in its greeting.';
const AFTER_A_DROP =
  'This call took the place of one in which the reply may have ended by itself, so the agent may not have heard the caller there.';
const UNCONFIRMED =
  'The agent broke off with no "clear", and one call cannot rule out that its reply ended there by itself. To confirm the stop with more calls, use "contract verify".';

const ANSWERS_ONLY_SOMETIMES: Miss = {
  reason: 'The agent answered the caller in one call, and not in another.',
  nextStep: 'Check its log.',
};

/** Where a replay with these options plays the moment. `reached` is the turn that a take got to. */
export function findAim(fixture: Fixture, options: PlacingOptions, reached: number | undefined): Aim {
  const { afterSec, route } = fixture;
  const turn = options.turn ?? (options.leadIn || reached === 0 ? reached : route?.turn);
  const isUnasked = reached === 0 && !options.leadIn && (options.turn ?? route?.turn) === undefined;
  return {
    afterSec: options.after ?? afterSec,
    turn,
    leadIn: options.leadIn ? 'script' : fingerprintRoute(route),
    ...(isUnasked && mayBeInGreeting(fixture) && { isFallbackTurn: true }),
  };
}
