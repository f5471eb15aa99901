import { HotatoError, seconds } from '@hotato/base';
import {
  type Cue,
  createCall,
  type Fixture,
  MAX_LATENESS_SEC,
  type Refusal,
  recordingOf,
  restsOnStop,
  scoreCall,
  wasCleared,
} from '@hotato/core';
import { type LineOptions, settingsOf } from '../call-agent.js';
import type { Act, Caller } from '../caller.js';
import { type LiveCall, toLiveCall } from '../live-call.js';
import { type CallSettings, type Placed, placeCall } from '../place-call.js';
import type { Transport } from '../transport.js';
import { type Stimulus, stimulusOf } from './stimulus.js';

/** A reply that is left alone must go on this much longer, for a stop to be put down to the caller. */
const CLEARLY_LONGER_SEC = 0.3;
const CONTROL_EXTRA_SEC = 2;
const TRIES_WHEN_BUSY = 3;

/** Replays one fixture against one agent, and remembers from take to take how to get it talking. */
export class Replayer {
  readonly #fixture: Fixture;
  readonly #transport: Transport;
  readonly #stimulus: Stimulus;
  readonly #settings: CallSettings;
  #firstOpening = 0;
  #hasHeardAgent = false;
  /** For each opening, how long the reply was heard to last when it was left alone. */
  readonly #replySec: number[] = [];

  constructor(fixture: Fixture, transport: Transport, options: LineOptions & { readonly after?: number }) {
    this.#fixture = fixture;
    this.#transport = transport;
    const stimulus = stimulusOf(fixture, transport.sampleRate);
    this.#stimulus = { ...stimulus, afterSec: options.after ?? stimulus.afterSec };
    this.#settings = settingsOf(options, recordingOf(fixture.call).thresholds);
  }

  /** One call in which the moment was played. It rejects if none could be had. */
  async take(repetition: number): Promise<LiveCall> {
    const settings = { ...this.#settings, seed: this.#settings.seed + repetition };
    if (this.#fixture.label.expect === 'respond') return this.#ask(settings);
    let miss: Refusal | undefined;
    for (let opening = this.#firstOpening; opening < this.#stimulus.openings.length; opening++) {
      const outcome = await this.#try(opening, settings);
      if ('live' in outcome) {
        this.#firstOpening = opening;
        return outcome;
      }
      miss = outcome;
    }
    const { reason, nextStep } = miss as Refusal;
    throw new HotatoError(this.#hasHeardAgent ? 'call_failed' : 'backend_unavailable', `${reason} ${nextStep}`);
  }

  async #ask(settings: CallSettings): Promise<LiveCall> {
    const { label, call } = this.#fixture;
    const placed = await this.#place(0, settings, (caller) =>
      caller.ask(this.#stimulus.sound(caller), label.within ?? 0),
    );
    return toLiveCall(this.#transport, placed, { ...settings, stack: call.stack });
  }

  async #try(opening: number, settings: CallSettings): Promise<LiveCall | Refusal> {
    const { label, call: pinned } = this.#fixture;
    const { afterSec, sound } = this.#stimulus;
    const placed = await this.#place(opening, settings, function* (caller) {
      const miss = yield* caller.cutIn(label.expect, afterSec, sound(caller));
      if (!miss) yield* caller.settle();
      return miss;
    });
    if (placed.outcome) return placed.outcome;
    const call = toLiveCall(this.#transport, placed, { ...settings, stack: pinned.stack });
    const [cue] = call.live.cues as [Cue];
    const audio = scoreCall(createCall({ ...call, live: undefined }), { ...label, at: cue.at });
    if (audio.status === 'not-scorable') return opening < this.#stimulus.openings.length - 1 ? audio : call;
    if (!restsOnStop(cue, audio.moment) || wasCleared(cue, audio.moment, settings.thresholds)) return call;

    // Only a call in which the agent is left alone can tell a stop from the end of its reply.
    const spokeSec = audio.moment.talksUntilSec - (placed.caller.played[0]?.turn?.start ?? 0);
    const goesOn = (): boolean => (this.#replySec[opening] ?? 0) >= spokeSec + CLEARLY_LONGER_SEC;
    if (!cue.wasSentInFull && !goesOn()) {
      const control = await this.#place(opening, settings, (caller) => caller.listen(spokeSec + CONTROL_EXTRA_SEC));
      this.#replySec[opening] = control.outcome ?? 0;
    }
    if (!cue.wasSentInFull && goesOn())
      return { ...call, live: { ...call.live, cues: [{ ...cue, replyGoesOn: true }] } };
    return {
      reason: `The agent's reply ends by itself after ${seconds(spokeSec)}, too soon to show what it does about a caller who cuts in at ${seconds(afterSec)}.`,
      nextStep: 'Lower "after", or give the agent more to say.',
    };
  }

  async #place<Outcome>(
    opening: number,
    settings: CallSettings,
    then: (caller: Caller) => Act<Outcome>,
  ): Promise<Placed<Outcome>> {
    const question = this.#stimulus.openings[opening];
    function* plan(caller: Caller): Act<Outcome> {
      if (question) yield* caller.say(caller.sound(question));
      return yield* then(caller);
    }
    for (let tries = 1; ; tries++) {
      const placed = await placeCall(this.#transport, plan, settings);
      this.#hasHeardAgent ||= placed.caller.ear.turns.length > 0;
      if (placed.latenessSec <= MAX_LATENESS_SEC || tries === TRIES_WHEN_BUSY) return placed;
    }
  }
}
