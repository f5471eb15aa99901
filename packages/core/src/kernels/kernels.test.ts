import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toPcm } from '../audio/tracks.js';
import { createMeter, SILENCE_DB } from './meter.js';
import { reference, referenceEnergies } from './reference.js';
import { addRinging, findExtremes, findMediansOfFive, measureSpreads, pickLouder } from './series.js';
import { applyFilter, correlate, highPass, interleavePcm, matchSlopes, matchWave, pickChannel } from './waves.js';

test('the WebAssembly kernel agrees with plain TypeScript at any rate, layout and block size', () => {
  const shape = fc.record({
    sampleRate: fc.constantFrom(4000, 8000, 11_025, 16_000, 22_050, 44_100, 48_000, 96_000),
    channels: fc.constantFrom(2, 3),
    isInteger: fc.boolean(),
    blockLength: fc.integer({ min: 1, max: 30_000 }),
    hz: fc.integer({ min: 100, max: 1900 }),
  });
  const property = fc.property(shape, ({ sampleRate, channels, isInteger, blockLength, hz }) => {
    const length = Math.round(sampleRate / 4);
    const wave = (_, at) =>
      Math.round(
        20_000 * Math.sin((2 * Math.PI * hz * (1 + (at % channels)) * Math.floor(at / channels)) / sampleRate) +
          ((at * 7919) % 1000),
      );
    const integers = Int16Array.from({ length: length * channels }, wave);
    const floats = Float32Array.from(integers, (sample) => sample / 32768);

    const meter = createMeter(sampleRate, channels, [0, 1]);
    const measured = [[], [], [], []];
    for (let at = 0; at < length; at += blockLength) {
      meter.push(
        (isInteger ? integers : floats).subarray(at * channels, (at + blockLength) * channels),
        (lane, frameDb) => measured[lane].push(...frameDb),
      );
    }
    for (const lane of [0, 1, 2, 3]) {
      const expected = referenceEnergies(
        floats.filter((_, at) => at % channels === lane % 2),
        sampleRate,
        lane < 2 ? 'low' : 'high',
      );
      const ratios = measured[lane].map((db, frame) => 10 ** (db / 10) / expected[frame]);
      expect(ratios).toHaveLength(expected.length);
      expect(Math.max(...ratios.map((ratio) => Math.abs(ratio - 1)))).toBeLessThan(1e-3);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

const levelsOf = (samples) => {
  const [meter, levels] = [createMeter(8000, 2, [0, 1]), []];
  meter.push(samples, (lane, frameDb) => lane === 0 && levels.push(...frameDb));
  return { levels, ...meter.total() };
};
const tone = (gain) => new Float32Array(1600).map((_, at) => gain * Math.sin(0.2 * at));

test('a level follows the gain to a thousandth of a decibel, down to silence', () => {
  const fullDb = levelsOf(tone(1)).levels.at(-1);
  for (let db = -110; db <= 40; db += 0.7)
    expect(levelsOf(tone(10 ** (db / 20))).levels.at(-1) - fullDb).toBeCloseTo(db, 3);
  expect(new Set([0, 1e-9].flatMap((gain) => levelsOf(tone(gain)).levels))).toEqual(new Set([SILENCE_DB]));
});

test.each([NaN, Infinity, -Infinity, 1e30])('one sample of %d is noticed, whatever follows it', (sample) => {
  expect(levelsOf(tone(1).with(201, sample)).areNumbers).toBe(false);
  expect(levelsOf(tone(1)).areNumbers).toBe(true);
});

const waves = (minLength, maxLength) =>
  fc.array(fc.integer({ min: -100, max: 100 }), { minLength, maxLength }).map((values) => Float32Array.from(values));

function expectClose(actual, expected) {
  expect(actual).toHaveLength(expected.length);
  expect(
    Array.from(actual).filter((value, at) => value !== expected[at] && !(Math.abs(value - expected[at]) < 1e-4)),
  ).toEqual([]);
}

test('it picks, filters and compares waves as plain TypeScript does, at any lengths', () => {
  const property = fc.property(waves(1, 40), waves(1, 60), (piece, wave) => {
    expect([...correlate(piece, wave)]).toEqual(reference.correlate(piece, wave));
    expectClose(matchWave(piece, wave), reference.matchWave(piece, wave));
    expectClose(highPass(wave.slice(), 0.9), reference.highPass(wave, 0.9));
    const block = wave.subarray(wave.length % 3);
    const second = block.filter((_, at) => at % 3 === 1);
    expect(pickChannel(block, 3, 1)).toEqual(second);
    expect(pickChannel(Int16Array.from(block), 3, 1)).toEqual(second.map((sample) => sample / 32768));
  });
  fc.assert(property, { seed: 1 });
});

test('it rounds and interleaves tracks of any lengths as toPcm would', () => {
  const edges = [0.5, 0.49999997, -0.5, -0.50000006, 1.5, -2.5, 32767.5, -32768.6, 1e30, -Infinity, NaN];
  const long = new Float32Array(50_001).map((_, at) => 1.1 * Math.sin(at));
  const tracks = [Float32Array.from(edges, (value) => value / 32768), long, long.subarray(7, 30_000)];
  const woven = Array.from(interleavePcm(tracks, long.length), (part) => [...part]).flat();
  const pcm = tracks.map(toPcm);
  expect(woven).toHaveLength(3 * long.length);
  expect(woven.findIndex((sample, at) => sample !== (pcm[at % 3][Math.floor(at / 3)] ?? 0))).toBe(-1);
});

test('it sums up levels as plain TypeScript does, in any windows', () => {
  const windows = fc.record({
    count: fc.nat(20),
    width: fc.integer({ min: 1, max: 9 }),
    step: fc.nat(4),
    lead: fc.nat(5),
  });
  const property = fc.property(waves(0, 40), windows, (levels, shape) => {
    expect(findMediansOfFive(levels)).toEqual(reference.findMediansOfFive(levels));
    expect(pickLouder(levels, levels.subarray(1))).toEqual(
      levels.subarray(1).map((db, at) => Math.max(db, levels[at])),
    );
    for (const extreme of ['highest', 'lowest'])
      expectClose(findExtremes(levels, extreme, shape), reference.findExtremes(levels, extreme, shape));
    const moving = { ...shape, step: shape.step + 1, lead: 0 };
    for (const key of ['meanDb', 'spreadDb'])
      expectClose(measureSpreads(levels, moving)[key], reference.measureSpreads(levels, moving)[key]);
    expectClose(addRinging(levels.slice(), 1.5, -3), reference.addRinging(levels, 1.5, -3));
  });
  fc.assert(property, { seed: 1 });
});

test('it applies a filter as plain TypeScript does, over several passes too', () => {
  const shape = fc.record({
    step: fc.constantFrom(1 / 6, 160 / 441, 2, 441 / 80, Math.E, 96),
    phases: fc.integer({ min: 1, max: 9 }),
    reach: fc.integer({ min: 1, max: 4 }),
    outputs: fc.constantFrom(0, 1, 2, 77, 700),
  });
  const property = fc.property(shape, ({ outputs, ...sizes }) => {
    const filter = { ...sizes, taps: new Float64Array(2 * sizes.reach * sizes.phases).map((_, at) => Math.sin(at)) };
    const samples = new Float32Array(Math.round(outputs * sizes.step)).map((_, at) => Math.cos(at * at));
    expectClose(applyFilter(filter, samples), reference.applyFilter(filter, samples));
  });
  fc.assert(property, { seed: 1, examples: [[{ step: Math.E, phases: 7, reach: 2, outputs: 25_001 }]] });
});

test('it compares slopes as plain TypeScript does, in a call longer than its first memory', () => {
  const levels = (length, seed) => new Float32Array(length).map((_, at) => 20 * Math.sin(seed * at));
  for (const [length, maxLag] of [
    [40, 0],
    [40, 5],
    [60, 50],
    [1_200_000, 7],
  ]) {
    const pairs = [1, 2].map((seed) => [levels(length, seed), levels(length, seed + 0.3)]);
    const frames = [1, 2, 5, length - maxLag - 2];
    expectClose(matchSlopes(pairs, frames, maxLag, 12), reference.matchSlopes(pairs, frames, maxLag, 12));
  }
});

test.each([
  ['integers', (...values) => Int16Array.from(values)],
  ['floats', (...values) => Float32Array.from(values, (value) => value / 32768)],
])('counts each full-scale sample once, in %s', (_, toSamples) => {
  const meter = createMeter(48_000, 2, [0, 1]);
  meter.push(toSamples(...new Array(32_768).fill(32767)), () => undefined);
  for (let block = 0; block < 10; block++)
    meter.push(toSamples(31949, 0, -31948, -32768, 31948, 32767), () => undefined);
  expect(meter.total().clipped).toBe(32_768 + 30);
});
