import { sum } from '@hotato/base';
import {
  countLetters,
  LETTERS_PER_SEC,
  type Live,
  type Recording,
  type Role,
  type Transcript,
  totalLength,
  within,
} from '@hotato/core';
import type { Fates } from './by-speech.js';
import { listLosses } from './cuts.js';
import { doubted, EDGE_SEC, type Fate, HEARD, playUntil, splitWords, unheard } from './passages.js';
import { findPartySpeech } from './placement.js';

/** With no times, only the whole of a party's words can be set against the whole of its speech. */
export function fitUntimed(transcript: Transcript, recording: Recording, live: Live | undefined): Fates {
  const lines = transcript.flatMap(({ role, text }, turn) =>
    role === 'agent' ? { turn, words: splitWords(text) } : [],
  );
  const words = lines.flatMap((line) => line.words);
  const fate = fitTotals(transcript, recording, live !== undefined);
  const fates = (fate.heard !== 'no' && fitAroundLosses(words, recording, live)) || words.map(() => fate);
  let next = 0;
  return new Map(lines.map(({ turn, words: own }) => [turn, own.map(() => fates[next++] as Fate)]));
}

function fitTotals(transcript: Transcript, recording: Recording, isLive: boolean): Fate {
  const letters = (role: Role): number =>
    sum(transcript.map((line) => (line.role === role ? countLetters(line.text) : 0)));
  const spokenSec = (role: Role, isSwapped = false): number => totalLength(findPartySpeech(recording, role, isSwapped));
  const holds = (count: number, sec: number): boolean => count <= (sec && LETTERS_PER_SEC.brisk * (sec + EDGE_SEC));
  const [agent, caller] = [letters('agent'), letters('caller')];
  if (holds(recording.speech.isOneMix ? agent + caller : agent, spokenSec('agent'))) return HEARD;

  const isSilent = spokenSec('agent') === 0;
  if (isLive || recording.speech.isOneMix) return isSilent ? unheard('silent') : doubted('short');
  const fitsSwapped = holds(agent, spokenSec('agent', true)) && holds(caller, spokenSec('caller', true));
  if (!isSilent)
    return fitsSwapped && caller > 0 && caller < LETTERS_PER_SEC.slow * spokenSec('caller') ? HEARD : doubted('short');
  const mayBeAClip = agent + caller > LETTERS_PER_SEC.fastest * recording.durationSec;
  return fitsSwapped || mayBeAClip ? doubted('silent') : unheard('silent');
}

/** The first words were played before the first loss, and the last ones after the last. */
function fitAroundLosses(words: readonly string[], { speech }: Recording, live: Live | undefined): Fate[] | undefined {
  const losses = listLosses(live);
  const [first, last] = [losses[0], losses.at(-1)];
  if (!first || !last) return undefined;
  const play = (inOrder: readonly string[], start: number, end: number): Fate[] =>
    playUntil(inOrder, LETTERS_PER_SEC.slow * totalLength(within(speech.agent.spans, { start, end })), Infinity, 'cut');
  const fromEnd = play(words.toReversed(), last.at, Infinity).reverse();
  return play(words, 0, first.at).map((fate, index) => (fate === HEARD ? fate : (fromEnd[index] as Fate)));
}
