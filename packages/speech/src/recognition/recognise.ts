import { lengthOf, type Span, type Track, type Word } from '@hotato/core';
import type { Recognition } from '../engine.js';
import { shiftWords } from '../engine.js';
import { cutTrack, findPause } from '../loudness.js';

import { decode } from './decode.js';
import { frameSound, LONGEST_UTTERANCE_SEC, PADDING_SEC } from './framing.js';
import type { Model } from './model.js';
import { joinTokens } from './words.js';

/** What the model says of a sound with no words in it, when it is made to say something. */
const STOCK_ANSWER = /^(you|thank you)\W*$/i;
/** A shorter sound is not worth cutting in two. */
const SHORTEST_CUT_SEC = 3;
/** More sound than this after the last word may be speech that the model skipped. */
const LONGEST_LEFT_OVER_SEC = 1;

const toText = (words: readonly Word[]): string => words.map(({ text }) => text).join(' ');

export async function recognise(model: Model, track: Track): Promise<Recognition> {
  const end = track.samples.length / track.sampleRate;
  const words: Word[] = [];
  for (let start = 0; start < end; ) {
    const latest = Math.min(start + LONGEST_UTTERANCE_SEC, end - SHORTEST_CUT_SEC);
    const isLast = end - start <= LONGEST_UTTERANCE_SEC;
    const cut = isLast ? end : findPause(track, { start: start + LONGEST_UTTERANCE_SEC / 2, end: latest });
    words.push(...(await findWords(model, track, { start, end: cut })));
    start = cut;
  }
  return { text: toText(words), words };
}

async function findWords(model: Model, track: Track, part: Span): Promise<Word[]> {
  const framed = frameSound(cutTrack(track, part));
  if (!framed) return [];
  const sound = { start: part.start + framed.sound.start, end: part.start + framed.sound.end };
  const { tokens, wasUrged, hasLooped } = await decode(model, framed.clip);
  const words = shiftWords(joinTokens(model.tokeniser, tokens), sound.start - PADDING_SEC, sound);
  const last = words.at(-1);
  const isEmpty = !last || (wasUrged && STOCK_ANSWER.test(toText(words)));

  // Speech amid music or noise, and speech that loops, is often heard well in shorter parts.
  if ((isEmpty || hasLooped) && lengthOf(sound) >= SHORTEST_CUT_SEC) {
    const third = lengthOf(sound) / 3;
    const cut = findPause(track, { start: sound.start + third, end: sound.end - third });
    const before = await findWords(model, track, { start: part.start, end: cut });
    return [...before, ...(await findWords(model, track, { start: cut, end: part.end }))];
  }
  if (isEmpty) return [];
  const isFinished = last.end <= sound.start || sound.end - last.end <= LONGEST_LEFT_OVER_SEC;
  return isFinished ? words : [...words, ...(await findWords(model, track, { start: last.end, end: part.end }))];
}
