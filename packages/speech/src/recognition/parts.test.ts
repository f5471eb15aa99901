import { expect, test } from 'vitest';
import { findStartFrames } from './align.js';
import { decode } from './decode.js';
import { createForecaster, STATE_SIZE } from './forecast.js';
import { END_TOKEN } from './model.js';

test('tokens start where their attention does, and in order even when one looks back', () => {
  const rows = [
    [1, 1, 0, 0, 0, 0, 0],
    [0, 0, 1, 1, 1, 0, 0],
    [0.9, 0, 0, 0, 0, 0.5, 0],
    [0, 0, 0, 0, 0, 0, 1],
  ];
  expect(findStartFrames(rows.map((row) => Float32Array.from(row)))).toEqual([0, 2, 5, 6]);
});

test('a loop is cut after its first round', async () => {
  const [opening, cycle] = [
    [3, 4, 4],
    [5, 6],
  ];
  const model = {
    listen: async () => 0,
    async feed(at) {
      const forecast = new Float32Array(8).fill(-9);
      forecast[opening[at] ?? cycle[(at - opening.length) % cycle.length]] = 0;
      return { context: at + 1, forecasts: [forecast] };
    },
  };
  const { tokens, hasLooped } = await decode(model, { samples: new Float32Array(16_000), sampleRate: 16_000 });
  expect([hasLooped, tokens.map(({ id }) => id)]).toEqual([true, [...opening, ...cycle, END_TOKEN]]);
});

test('the kernel gives the log-probabilities that plain arithmetic does', () => {
  const weights = Uint8Array.from({ length: 40 * STATE_SIZE }, (_, at) => 128 + 127 * Math.sin(at * at));
  const state = Float32Array.from({ length: STATE_SIZE }, (_, at) => Math.cos(7 * at * at));
  const logits = Array.from({ length: 40 }, (_, row) =>
    state.reduce((sum, value, at) => sum + value * 0.01 * (weights[row * STATE_SIZE + at] - 129), 0),
  );
  const logTotal = Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit), 0));
  const forecast = createForecaster(weights, 0.01)(state);
  for (const [row, logit] of logits.entries()) expect(forecast[row]).toBeCloseTo(logit - logTotal, 2);
});
