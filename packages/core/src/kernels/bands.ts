/** The coefficients b0, b1, b2, a1, a2. */
export type BiquadCoefficients = readonly [number, number, number, number, number];

export interface FilterBank {
  /** How many samples are summed into one filter step, which brings the rate near 8 kHz. */
  readonly stride: number;
  readonly low: readonly [BiquadCoefficients, BiquadCoefficients];
  readonly high: readonly [BiquadCoefficients, BiquadCoefficients];
}

const TELEPHONE_HZ = 8000;
const LOW_EDGE_HZ = 220;
const SPLIT_HZ = 1000;
const HIGH_EDGE_HZ = 3400;

/**
 * Two bands inside the telephone range, so that the sample rate hardly matters. Vowels stand out of hiss in the
 * low one, and consonants out of hum and rumble in the high one.
 */
export function filterBankFor(sampleRate: number): FilterBank {
  const stride = Math.max(1, Math.floor(sampleRate / TELEPHONE_HZ));
  const rate = sampleRate / stride;
  const band = (fromHz: number, toHz: number): [BiquadCoefficients, BiquadCoefficients] => [
    butterworth('high', fromHz / rate, 1 / stride),
    butterworth('low', Math.min(toHz / rate, 0.45), 1),
  ];
  return { stride, low: band(LOW_EDGE_HZ, SPLIT_HZ), high: band(SPLIT_HZ, HIGH_EDGE_HZ) };
}

function butterworth(pass: 'low' | 'high', cyclesPerSample: number, gain: number): BiquadCoefficients {
  const k = Math.tan(Math.PI * cyclesPerSample);
  const a0 = 1 + Math.SQRT2 * k + k * k;
  const b0 = (gain * (pass === 'low' ? k * k : 1)) / a0;
  return [b0, pass === 'low' ? 2 * b0 : -2 * b0, b0, (2 * (k * k - 1)) / a0, (1 - Math.SQRT2 * k + k * k) / a0];
}
