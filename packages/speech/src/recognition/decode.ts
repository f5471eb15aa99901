import { type Context, type Model, START, STOP } from './model.js';

export interface Token {
  readonly id: number;
  readonly logProbability: number;
  readonly attention: Float32Array;
}

/** The likeliest token at each step, ending with the stop. */
export async function decode(model: Model, audio: Context, durationSec: number): Promise<Token[]> {
  const tokens: Token[] = [];
  const limit = 6 + 10 * durationSec;
  for (let context = audio, id = START; id !== STOP; ) {
    const step = await model.feed(context, [id]);
    const forecast = step.forecasts[0] as Float32Array;
    id = tokens.length >= limit ? STOP : findLikeliest(forecast, tokens.length === 0 ? STOP + 1 : STOP);
    tokens.push({ id, logProbability: forecast[id] as number, attention: step.attention });
    context = step.context;
  }
  return tokens;
}

function findLikeliest(forecast: Float32Array, from: number): number {
  let best = from;
  for (let id = from; id < forecast.length; id++) if ((forecast[id] as number) > (forecast[best] as number)) best = id;
  return best;
}
