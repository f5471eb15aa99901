import type { Word } from '@hotato/core';
import { findStartFrames } from './align.js';
import type { DecodedToken } from './decode.js';
import { FRAME_SEC } from './model.js';
import type { Tokeniser } from './runtime.js';

/** The tokeniser's mark for the space before a word. */
const SPACE = '▁';
const SPOKEN = /[\p{L}\p{N}]/u;

/** Joins tokens, the last of which is the stop, into timed words. A word is as sure as its least sure spoken token. */
export function joinTokens(tokeniser: Tokeniser, tokens: readonly DecodedToken[]): Word[] {
  const frames = findStartFrames(tokens.map(({ attention }) => attention));
  const pieces = tokens.slice(0, -1).map(({ id, logProbability }, at) => ({
    id,
    text: tokeniser.vocabById[id] as string,
    start: (frames[at] as number) * FRAME_SEC,
    end: (frames[at + 1] as number) * FRAME_SEC,
    confidence: Math.exp(logProbability),
  }));
  const firsts = pieces.flatMap(({ text }, at) => (at === 0 || text.startsWith(SPACE) ? at : []));
  return firsts.flatMap((first, at) => {
    const parts = pieces.slice(first, firsts[at + 1]);
    const spoken = parts.filter(({ text }) => SPOKEN.test(text));
    if (spoken.length === 0) return [];
    const ids = parts.map(({ id }) => id);
    return {
      text: tokeniser.decode(ids, false, false).trim(),
      start: Math.min(...parts.map(({ start }) => start)),
      end: Math.max(...parts.map(({ end }) => end)),
      confidence: Math.min(...spoken.map(({ confidence }) => confidence)),
    };
  });
}
