/** Every codec and rate keeps the band below half of this. */
export const COMPARISON_RATE = 4000;
const BLOCK = COMPARISON_RATE / 50;
/** What G.711 or a change of rate adds to a block: a share of its power, and the power of the smallest step. */
const ROUNDING = { share: 0.005, power: (8 / 32768) ** 2 };
/** An "s" lies above the band, and its rounding within it. So a block may also differ by a share of the speech beside it. */
const HISS = { share: 1e-4, blocks: 10 };
/** A block within 20 dB of the loudest is speech, and it agrees with another above this correlation. */
const SPEECH = { belowPeak: 0.01, correlation: 0.7 };

/** 20 ms of one channel. */
export interface Block {
  readonly samples: Float32Array;
  readonly power: number;
  /** The highest power among the blocks around it. */
  readonly nearbyPower: number;
}

function multiply(one: Float32Array, other: Float32Array, offset = 0): number {
  let total = 0;
  const end = Math.min(one.length, other.length - offset);
  for (let at = Math.max(0, -offset); at < end; at++) total += (one[at] as number) * (other[at + offset] as number);
  return total;
}

/** Without the first and the last, in which a change of rate rings. */
export function cutIntoBlocks(channel: Float32Array): Block[] {
  const cuts = Array.from({ length: Math.floor(channel.length / BLOCK) - 2 }, (_, at) =>
    channel.subarray((at + 1) * BLOCK, (at + 2) * BLOCK),
  );
  const powers = cuts.map((samples) => multiply(samples, samples) / BLOCK);
  return cuts.map((samples, at) => ({
    samples,
    power: powers[at] as number,
    nearbyPower: Math.max(...powers.slice(Math.max(0, at - HISS.blocks), at + HISS.blocks)),
  }));
}

export const differOnlyByRounding = (first: readonly Block[], second: readonly Block[]): boolean =>
  first.every((one, at) => {
    const other = second[at];
    if (!other) return true;
    const difference = one.power + other.power - (2 * multiply(one.samples, other.samples)) / BLOCK;
    return (
      difference <= ROUNDING.share * Math.max(one.power, other.power) + HISS.share * one.nearbyPower + ROUNDING.power
    );
  });

/** The share of the speech in which the two have the same waveform, at whatever level. It is 1 if there is none. */
export function measureAgreement(first: readonly Block[], second: readonly Block[]): number {
  const pairs = first.slice(0, second.length).map((one, at) => ({ one, other: second[at] as Block }));
  const peak = pairs.reduce((most, { one, other }) => Math.max(most, one.power, other.power), 0);
  const speech = pairs.filter(({ one, other }) => Math.max(one.power, other.power) > SPEECH.belowPeak * peak);
  const agreeing = speech.filter(
    ({ one, other }) =>
      multiply(one.samples, other.samples) / BLOCK > SPEECH.correlation * Math.sqrt(one.power * other.power),
  );
  return speech.length === 0 ? 1 : agreeing.length / speech.length;
}

/** By how many samples, up to `reach`, `second` comes after `first`. It goes by the second around the loudest sample. */
export function findDelay(first: Float32Array, second: Float32Array, reach: number): number {
  const loudest = first.reduce(
    (best, sample, at) => (Math.abs(sample) > Math.abs(first[best] as number) ? at : best),
    0,
  );
  const start = Math.max(0, loudest - COMPARISON_RATE / 2);
  const stretch = first.subarray(start, start + COMPARISON_RATE);
  const products = Array.from({ length: 2 * reach + 1 }, (_, step) => multiply(stretch, second, start + step - reach));
  return products.indexOf(Math.max(...products)) - reach;
}
