import { rounded } from '@hotato/base';
import { findTurns, type Recording, type Span } from '@hotato/core';
import type { CallRecord } from './converse.js';
import { EAR_SLACK_SEC } from './ear.js';
import { measurePower, Tape } from './samples.js';

/** A voice's pitch and first formant fit into this rate, and a search at it is quick. */
const SEARCH_RATE = 2000;
/** How much of the start of each of the agent's turns is looked for. In less, two voices can agree by chance. */
const OPENING_SEC = { least: 0.15, most: 0.5 } as const;
const MAX_DELAY_SEC = 5;
const MIN_CORRELATION = 0.85;

/**
 * The agent's turns that are a copy of what the caller had said, as on an echo test, or in a pipeline that plays its
 * input. The detector removes only a prompt and faint echo, since it cannot know which party spoke first.
 */
export function findReturnedVoice(record: CallRecord, recording: Recording, sampleRate: number): Span[] {
  const [sent, heard] = [new Tape(record.sent), new Tape(record.heard)];
  const read = (tape: Tape, startSec: number, endSec: number): Float32Array =>
    thin(tape.read(Math.round(startSec * sampleRate), Math.round(endSec * sampleRate)), sampleRate);
  const isReturned = ({ start, end }: Span): boolean => {
    const lengthSec = Math.min(end - start, OPENING_SEC.most);
    if (lengthSec < OPENING_SEC.least) return false;
    // A noise, a key or the line's own echo has no words, and may well be like some sound of the agent's.
    const spoken = record.sounds
      .filter((sound) => sound.text !== '' && sound.start <= start && sound.end > start - MAX_DELAY_SEC)
      .filter((sound) => end - start <= sound.end - sound.start + EAR_SLACK_SEC);
    return spoken.some((sound) => {
      const [fromSec, toSec] = [Math.max(sound.start, start - MAX_DELAY_SEC), Math.min(sound.end, start)];
      const said = read(sent, fromSec - OPENING_SEC.least, toSec + lengthSec);
      return holdsCopy(said, read(heard, start, start + lengthSec));
    });
  };
  return findTurns(recording)
    .agent.filter(isReturned)
    .map(({ start, end }) => ({ start: rounded(start), end: rounded(end) }));
}

/** Each sample is a mean over two steps, which leaves little that so low a rate cannot hold. */
function thin(samples: Float32Array, sampleRate: number): Float32Array {
  const step = sampleRate / SEARCH_RATE;
  const thinned = new Float32Array(Math.max(0, Math.floor(samples.length / step) - 2));
  for (let index = 0; index < thinned.length; index++) {
    const from = Math.round(index * step);
    let sum = 0;
    for (let at = from; at < from + 2 * step; at++) sum += samples[at] as number;
    thinned[index] = sum;
  }
  return thinned;
}

function holdsCopy(said: Float32Array, opening: Float32Array): boolean {
  const { length } = opening;
  const needed = MIN_CORRELATION ** 2 * length * measurePower(opening);
  let energy = length * measurePower(said.subarray(0, length));
  for (let from = 0; from + length < said.length; from++) {
    let product = 0;
    for (let at = 0; at < length; at++) product += (said[from + at] as number) * (opening[at] as number);
    // The running sum leaves a trace of rounding in silence, where the product is zero.
    if (product ** 2 > needed * Math.max(energy, Number.EPSILON) && needed > 0) return true;
    energy += (said[from + length] as number) ** 2 - (said[from] as number) ** 2;
  }
  return false;
}
