import { withNextStep } from '@hotato/base';
import {
  type Call,
  isRefusal,
  type Passage,
  type Refusal,
  refuseLoss,
  refuseReturnedVoice,
  type Segment,
  type Transcript,
} from '@hotato/core';
import { inconclusive, missing, NO_WORDS, type Observation } from '../assertions/check.js';
import { alignToHeard } from './align.js';
import { fitToSpeech } from './by-speech.js';
import { asPossible, type PassageCause, rewordPassages, withFates } from './passages.js';

/** Words of which it cannot be told whether the caller heard them, or speech of which it cannot be told what it says. */
export interface Doubt extends Pick<Segment, 'role' | 'start' | 'end'> {
  /** The position of its line in the transcript. */
  readonly turn: number;
  /** Speech in which nothing was recognised has no `text`, and may hold anything. */
  readonly cause: PassageCause | 'unrecognised';
  readonly text?: string;
  readonly soundsLike?: string;
}

export interface Heard {
  /** What was surely heard. A line that was not keeps its place with no text, and `…` stands for words in doubt. */
  readonly transcript: Transcript;
  readonly doubts: readonly Doubt[];
  /** Why the audio was not recognised, on a call that would have been. */
  readonly refusal?: Refusal;
}

type Spoken = Pick<Call, 'transcript' | 'recording' | 'live'>;
type Reading = Heard | { readonly missing: Observation };

const readings = new WeakMap<Spoken, Reading>();

/** The words of a call, for every check of words. It may start recognition, so nothing that is only about timing asks. */
export function readHeard(call: Call): Reading {
  const reading = readings.get(call) ?? listen(call);
  readings.set(call, reading);
  return reading;
}

export const isCompared = (transcript: Transcript): boolean =>
  transcript.some(({ passages, isRecognised }) => passages !== undefined || isRecognised);

function listen(call: Call): Reading {
  const { transcript, hearing, live, recording } = call;
  const whole = { start: 0, end: recording?.durationSec ?? 0 };
  // Audio that the network lost may have held any word, and the caller's own words are not the agent's.
  const doubt = live && recording && (refuseLoss(live, whole) ?? refuseReturnedVoice(live, whole));
  if (doubt) return { missing: inconclusive(withNextStep(doubt)) };
  if (transcript && isCompared(transcript)) return toHeard(transcript);
  const recognised = hearing?.transcribe();
  if (recognised && !isRefusal(recognised))
    return toHeard(transcript ? alignToHeard(transcript, recognised, call) : recognised);
  if (transcript) return { ...toHeard(trimToSpeech(transcript, call)), refusal: recognised };
  if (recognised) return { missing: inconclusive(withNextStep(recognised)) };
  return { missing: call.recording ? NO_WORDS : missing('transcript') };
}

/** The call's lines with what is known so far of whether each was heard. It never starts recognition. */
export function compareWithAudio(call: Spoken): Transcript | undefined {
  const known = readings.get(call);
  if (known) return 'missing' in known ? undefined : known.transcript.map((line) => rewordPassages(line, asPossible));
  const { transcript } = call;
  return transcript && (isCompared(transcript) ? transcript : trimToSpeech(transcript, call));
}

export function trimToSpeech(transcript: Transcript, { recording, live }: Spoken): Transcript {
  if (!recording) return transcript;
  const fates = fitToSpeech(transcript, recording, live);
  return transcript.map((line, turn) => {
    const own = fates.get(turn);
    return own?.some(({ heard }) => heard !== 'yes') ? withFates(line, own) : line;
  });
}

const asSure = ({ heard }: Passage): string => (heard === 'no' ? '' : '… ');

function toHeard(lines: Transcript): Heard {
  const doubts = lines.flatMap(({ role, start, end, text, isRecognised, passages = [] }, turn): Doubt[] => {
    const place = { turn, role, start, end };
    if (isRecognised && text.trim() === '') return [{ ...place, cause: 'unrecognised' }];
    return passages
      .filter(({ heard }) => heard === 'maybe')
      .map(({ cause = 'short', text: words, soundsLike }) => ({ ...place, cause, text: words.trim(), soundsLike }));
  });
  return { transcript: lines.map((line) => rewordPassages(line, asSure)), doubts };
}
