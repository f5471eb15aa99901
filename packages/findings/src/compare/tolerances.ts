import { type Document, HotatoError, isRecord, parseDecimal, suggest } from '@hotato/base';
import type { Measurement } from '../measurements.js';

/** The measures, as a file of tolerances names them. */
export const MEASURES = {
  seconds_to_yield: 'time_to_yield',
  talk_over_sec: 'talk_over',
  response_gap_sec: 'response_gap',
  premature_start_sec: 'premature_start',
} as const satisfies Record<string, Measurement['name']>;

/** How much a time may rise: by a share of what it was, or by seconds. */
export interface Tolerance {
  readonly measure: keyof typeof MEASURES;
  readonly written: string;
  readonly share: number;
  readonly seconds: number;
}

/** More is a time in milliseconds, which would let every slowdown through. */
const MAX_SECONDS = 10;

export function parseTolerances({ value, placeOf }: Document): Tolerance[] {
  const fault = (path: readonly string[], cause: string): HotatoError =>
    new HotatoError('invalid_file', `${placeOf(path)}: ${cause}`);
  if (!isRecord(value) || Object.keys(value).length === 0)
    throw fault([], 'this names no tolerance. Write one on each line, such as seconds_to_yield: "+10%".');
  return Object.entries(value).map(([measure, given]) => {
    if (!Object.hasOwn(MEASURES, measure))
      throw fault([measure], `"${measure}" is no measure. ${suggest(measure, Object.keys(MEASURES))}`);
    const [, digits = '', unit] =
      /^\+?([\d.]+)\s*(%|s)?$/.exec(typeof given === 'object' ? '' : String(given).trim()) ?? [];
    const [amount, isShare] = [parseDecimal(digits), unit === '%'];
    if (amount === undefined || (!isShare && amount > MAX_SECONDS))
      throw fault(
        [measure],
        `${measure} must be a rise, such as "+10%", or "+0.05" in seconds (up to ${MAX_SECONDS}).`,
      );
    return {
      measure: measure as Tolerance['measure'],
      written: `+${amount}${isShare ? '%' : ' s'}`,
      share: isShare ? amount / 100 : 0,
      seconds: isShare ? 0 : amount,
    };
  });
}
