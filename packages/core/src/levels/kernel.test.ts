import fc from 'fast-check';
import { expect, test } from 'vitest';
import { correlate, createMeter } from './kernel.js';
import { referenceCorrelation, referenceEnergies } from './reference-kernel.js';

test('the WebAssembly kernel agrees with plain TypeScript at any rate, layout and block size', () => {
  const shape = fc.record({
    sampleRate: fc.constantFrom(4000, 8000, 11_025, 16_000, 22_050, 44_100, 48_000, 96_000),
    channels: fc.constantFrom(2, 3),
    isInteger: fc.boolean(),
    blockLength: fc.integer({ min: 1, max: 9000 }),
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
    const measured = [];
    for (let at = 0; at < length; at += blockLength) {
      meter.push((isInteger ? integers : floats).subarray(at * channels, (at + blockLength) * channels), (frames) =>
        measured.push(...frames),
      );
    }
    for (const lane of [0, 1, 2, 3]) {
      const expected = referenceEnergies(
        floats.filter((_, at) => at % channels === lane % 2),
        sampleRate,
        lane < 2 ? 'low' : 'high',
      );
      const ratios = measured.filter((_, at) => at % 4 === lane).map((energy, frame) => energy / expected[frame]);
      expect(ratios).toHaveLength(expected.length);
      expect(Math.max(...ratios.map((ratio) => Math.abs(ratio - 1)))).toBeLessThan(1e-3);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('it correlates as plain TypeScript does, at any lengths', () => {
  const samples = fc.array(fc.integer({ min: -100, max: 100 }), { minLength: 1, maxLength: 40 });
  const property = fc.property(samples, samples, (one, other) => {
    const [piece, wave] = [Float32Array.from(one), Float32Array.from(other)];
    expect([...correlate(piece, wave)]).toEqual(referenceCorrelation(piece, wave));
  });
  fc.assert(property, { seed: 1 });
});

test('counts each full-scale sample once', () => {
  const meter = createMeter(48_000, 2, [0, 1]);
  for (let block = 0; block < 10; block++) meter.push(Int16Array.of(32767, 0, 5, -32768, 100, 32767), () => undefined);
  expect(meter.clipped).toBe(30);
});
