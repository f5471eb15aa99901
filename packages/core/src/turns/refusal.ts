import { callTime, quoteCommand, seconds } from '@hotato/base';
import type { ClockFault } from '../call/one-clock.js';

/** Why a call cannot answer the question, and what to do about it. */
export interface Refusal {
  readonly reason: string;
  readonly nextStep: string;
  /** The time in the call that the reason is about, if it names one. */
  readonly atSec?: number;
  /** Set where the sound hides what the agent did, as against there being nothing to judge. */
  readonly isUnclear?: true;
}

const CHECK_CHANNELS = 'that the caller is on channel 0 and the agent on channel 1, or name the channels';
const RECORD_IT_ALONE = "Record the agent's own output, before noise or background sound is mixed in.";

const CLOCK_SIGNS: Readonly<Record<ClockFault, string>> = {
  'no-silences': 'the shorter has no silence in it, as when a recorder writes only while its party speaks',
  shifted: 'the parties keep speaking at once, but would take turns if the files ended together',
};

export const REFUSALS = {
  hidesFailure: (): Refusal => ({
    reason: 'The agent failed in this call, but only the line showed it, as with a "clear" before a short silence.',
    nextStep: `Check this contract live, with ${quoteCommand('contract verify CONTRACT --live')} or replay().`,
  }),
  oneMix: (): Refusal => ({
    reason: 'Both channels hold the same audio, so the caller cannot be told from the agent.',
    nextStep: 'Export the call with one party on each channel; copying a mono file to stereo does not separate them.',
  }),
  pastTheEnd: (onset: number, end: number): Refusal => ({
    reason: `The onset, ${callTime(onset)}, is past the end of the recording at ${callTime(end)}.`,
    atSec: end,
    nextStep: 'Give the onset in seconds from the start of this file.',
  }),
  silentCaller: (onset: number, nearest: number | undefined): Refusal => ({
    reason: `The caller makes no sound at ${callTime(onset)}.`,
    atSec: onset,
    nextStep:
      nearest === undefined
        ? `The caller never speaks. Check ${CHECK_CHANNELS}.`
        : `The nearest caller speech starts at ${seconds(nearest)}; use that as the onset.`,
  }),
  inaudibleCaller: (onset: number, belowDb: number): Refusal => ({
    reason: `The caller's sound at ${callTime(onset)} is ${belowDb.toFixed(0)} dB below the agent's voice, too faint to have stopped any agent.`,
    atSec: onset,
    nextStep: "Pick a sound that can be heard, or record the caller's channel at the level that the agent gets.",
  }),
  onlyEcho: (onset: number): Refusal => ({
    reason: `At ${callTime(onset)} the caller's channel holds only the agent's own echo.`,
    atSec: onset,
    nextStep:
      'Label it as a hold to check that the agent ignores its echo, or give the time at which the caller speaks.',
  }),
  silentAgent: (onset: number): Refusal => ({
    reason: `The agent has not spoken by ${callTime(onset)}, so it has nothing to stop.`,
    atSec: onset,
    nextStep: `Pick a moment at which the agent is talking. Check ${CHECK_CHANNELS}.`,
  }),
  noFloor: (onset: number, stoppedAt: number): Refusal => ({
    reason: `The agent had already stopped at ${callTime(stoppedAt)}, so ${callTime(onset)} is an ordinary change of turn.`,
    atSec: onset,
    nextStep: 'Pick a moment at which the caller starts while the agent is talking.',
  }),
  endsTooSoon: (onset: number, end: number, needed: number): Refusal => ({
    reason: `The audio ends at ${callTime(end)}, too soon to show what the agent did after ${callTime(onset)}.`,
    atSec: onset,
    nextStep: `Use a recording in which both parties' audio runs to at least ${callTime(needed)}.`,
  }),
  tooNoisy: (onset: number, separationDb: number): Refusal => ({
    reason: `Near ${callTime(onset)} the agent's speech is only ${Math.max(0, separationDb).toFixed(0)} dB above the noise on its channel, too little to tell speech from silence.`,
    atSec: onset,
    nextStep: RECORD_IT_ALONE,
    isUnclear: true,
  }),
  hiddenByStatic: (onset: number): Refusal => ({
    reason: `At ${callTime(onset)} the agent's channel holds a loud noise, which hides whether the agent was speaking.`,
    atSec: onset,
    nextStep: `${RECORD_IT_ALONE} Check that its audio has the encoding that the line expects.`,
    isUnclear: true,
  }),
  faintAgent: (from: number): Refusal => ({
    reason: `From ${callTime(from)} the agent's channel holds only faint sound, which may be a background or the agent speaking softly.`,
    atSec: from,
    nextStep: RECORD_IT_ALONE,
    isUnclear: true,
  }),
  sentencePause: (from: number, pauseSec: number): Refusal => ({
    reason: `The agent fades out at ${callTime(from)} and goes on over the caller ${seconds(pauseSec)} later, which may be its own pause between sentences.`,
    atSec: from,
    nextStep: `If this voice pauses that long, set the threshold minStopSec above ${seconds(pauseSec)}. Otherwise pick a moment in mid-sentence.`,
  }),
  noMoment: (): Refusal => ({
    reason: 'The caller never starts to speak while the agent is talking.',
    nextStep: `Use a call with an interruption in it, or give the onset of a faint one. Check ${CHECK_CHANNELS}.`,
  }),
  noMomentOfKind: (expectsYield: boolean, onsets: readonly number[], minTurnSec: number): Refusal => ({
    reason: `The caller cuts in ${onsets.length} times (first at ${callTime(onsets[0] ?? 0)}), but ${expectsYield ? 'never' : 'always'} for ${seconds(minTurnSec)} or more, so none is clearly ${expectsYield ? 'an interruption' : 'a backchannel'}.`,
    atSec: onsets[0],
    nextStep: 'Give the onset of the moment you mean.',
  }),
  silentParty: (role: string): Refusal => ({
    reason: `The ${role} never speaks, so there are no turns to judge.`,
    nextStep: `Check ${CHECK_CHANNELS}.`,
  }),
  noVoice: (): Refusal => ({
    reason: "The agent's channel holds only tones or noise, and no voice.",
    nextStep:
      "Check that the agent's audio has the encoding that the line expects. A test double must play speech, or a sound that swells as speech does.",
    isUnclear: true,
  }),
  mistookASound: (sound: string): Refusal => ({
    reason: `The test caller took ${sound} for the agent's answer, and went on before the real one could be timed.`,
    nextStep: 'Add pause() after that step, so that it waits for the answer.',
    isUnclear: true,
  }),
  twoClocks: (fault: ClockFault): Refusal => ({
    reason: `The two files are not on one clock: ${CLOCK_SIGNS[fault]}.`,
    nextStep:
      'Record both parties from the same instant, with their silences, or export the call as one two-channel file.',
  }),
  notScripted: (expectsYield: boolean): Refusal => ({
    reason: `The script of this call played no ${expectsYield ? 'interruption' : 'backchannel or noise'}.`,
    nextStep: `Add ${expectsYield ? 'an interrupt()' : 'a backchannel() or a noise()'} step, or give the onset of the moment you mean.`,
  }),
  echoGate: (): Refusal => ({
    reason: "The agent stopped while its own echo was on the caller's channel, and the echo gate is on.",
    nextStep: 'Record with echo cancellation, or turn the echo gate off.',
  }),
  noResponse: (): Refusal => ({
    reason: 'The caller never finishes a turn and waits for the agent, so there is no response to time.',
    nextStep: `Use a call in which the agent answers the caller. Check ${CHECK_CHANNELS}.`,
  }),
  noResponseAt: (time: number): Refusal => ({
    reason: `The caller does not finish a turn near ${callTime(time)} and wait long enough for the response to be timed.`,
    atSec: time,
    nextStep: "Give a time inside the caller's turn that the agent should answer.",
  }),
} as const;

export const isRefusal = (outcome: object): outcome is Refusal => 'nextStep' in outcome;
