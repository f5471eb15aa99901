import type { Track } from '@hotato/core';
import { END_TOKEN, type Model, START } from './model.js';

export interface DecodedToken {
  readonly id: number;
  readonly logProbability: number;
  readonly attention: Float32Array;
}

export interface Decoding {
  /** They end with the stop. There are none for a sound that holds no words. */
  readonly tokens: readonly DecodedToken[];
  /** The model would have said nothing, and was made to go on. */
  readonly wasUrged: boolean;
  /** It went on for longer than anyone could speak, and its repeats are cut off. */
  readonly hasLooped: boolean;
}

/** Digits and commas take a token each, so this is above the pace of the quickest speech. */
const MOST_TOKENS = { always: 6, eachSec: 10 };
/** The model often favours silence for a lone word. For music and noise, its best word is less likely than this. */
const LEAST_FIRST_PROBABILITY = 0.05;

/** Takes the likeliest token at each step. */
export async function decode(model: Model, clip: Track): Promise<Decoding> {
  const limit = MOST_TOKENS.always + (MOST_TOKENS.eachSec * clip.samples.length) / clip.sampleRate;
  const tokens: DecodedToken[] = [];
  let wasUrged = false;
  for (let context = await model.listen(clip), id = START; tokens.length < limit; ) {
    const step = await model.feed(context, [id]);
    const forecast = step.forecasts[0] as Float32Array;
    id = findLikeliest(forecast, END_TOKEN);
    if (id === END_TOKEN && tokens.length === 0) {
      [id, wasUrged] = [findLikeliest(forecast, END_TOKEN + 1), true];
      if (Math.exp(forecast[id] as number) < LEAST_FIRST_PROBABILITY) return { tokens, wasUrged, hasLooped: false };
    }
    tokens.push({ id, logProbability: forecast[id] as number, attention: step.attention });
    if (id === END_TOKEN) return { tokens, wasUrged, hasLooped: false };
    context = step.context;
  }
  return { tokens: cutRepeats(tokens), wasUrged, hasLooped: true };
}

function findLikeliest(forecast: Float32Array, from: number): number {
  let best = from;
  for (let id = from; id < forecast.length; id++) if ((forecast[id] as number) > (forecast[best] as number)) best = id;
  return best;
}

/** Keeps the first round of the cycle that the tokens end in, and makes the next token the stop. */
function cutRepeats(tokens: readonly DecodedToken[]): DecodedToken[] {
  const findRepeatStart = (period: number): number =>
    tokens.findLastIndex(({ id }, at) => id !== tokens[at - period]?.id) + 1;
  const end = Math.min(tokens.length - 1, ...tokens.map((_, at) => findRepeatStart(at + 1)));
  return [...tokens.slice(0, end), { ...(tokens[end] as DecodedToken), id: END_TOKEN }];
}
