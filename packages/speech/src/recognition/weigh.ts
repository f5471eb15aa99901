import type { Track } from '@hotato/core';
import { frameSound } from './framing.js';
import { type DecoderContext, END_TOKEN, MODEL_RATE, type Model, START } from './model.js';

const SILENCE: Track = { samples: new Float32Array(MODEL_RATE), sampleRate: MODEL_RATE };

interface Reading {
  readonly tokens: readonly number[];
  logProbability: number;
}

/** The log-probability of each reading, as all that is said in the track. An empty one stands for no words. */
export async function weigh(model: Model, track: Track, texts: readonly string[]): Promise<number[]> {
  const readings = texts.map((text) => ({
    tokens: [START, ...model.tokeniser.encode(text.trim().replace(/\s+/g, ' '), false), END_TOKEN],
    logProbability: 0,
  }));
  if (readings.length > 0) await follow(model, await model.listen(frameSound(track)?.clip ?? SILENCE), readings, 0);
  return readings.map(({ logProbability }) => logProbability);
}

/** Readings differ in a few tokens, so what they share is fed once. These all share their tokens up to `from`. */
async function follow(model: Model, before: DecoderContext, readings: readonly Reading[], from: number): Promise<void> {
  const { tokens } = readings[0] as Reading;
  const parting = tokens.findIndex(
    (token, at) => at > from && (token === END_TOKEN || readings.some((reading) => reading.tokens[at] !== token)),
  );
  const { context, forecasts } = await model.feed(before, tokens.slice(from, parting));
  for (const reading of readings) {
    for (const [at, forecast] of forecasts.entries())
      reading.logProbability += forecast[reading.tokens[from + at + 1] as number] as number;
  }
  for (const next of new Set(readings.map((reading) => reading.tokens[parting]))) {
    const branch = readings.filter((reading) => reading.tokens[parting] === next);
    if (next !== END_TOKEN) await follow(model, context, branch, parting);
  }
}
