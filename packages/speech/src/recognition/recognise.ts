import type { Track, Word } from '@hotato/core';
import type { Recognition } from '../engine.js';
import { cutAtPauses, cutTrack } from '../pauses.js';
import { shiftWords } from '../shift-words.js';
import { decode } from './decode.js';
import type { Model } from './model.js';
import { toWords } from './words.js';

export async function recognise(model: Model, track: Track): Promise<Recognition> {
  const words: Word[] = [];
  for (const piece of cutAtPauses(track)) {
    const part = cutTrack(track, piece);
    if (part.samples.every((sample) => sample === 0)) continue;
    const tokens = await decode(model, await model.listen(part), piece.end - piece.start);
    words.push(...shiftWords(toWords(model.tokeniser, tokens), piece.start, piece));
  }
  return { text: words.map(({ text }) => text).join(' '), words };
}
