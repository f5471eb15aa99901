import { inspect } from 'node:util';
import { HotatoError } from './errors.js';
import { isRecord } from './files/document.js';
import { suggest } from './suggest.js';

export interface OptionRule {
  readonly accepts: (value: unknown) => boolean;
  /** Completes "must be …". */
  readonly wanted: string;
}

export function numberBetween(min: number, max: number, wanted = `a number from ${min} to ${max}`): OptionRule {
  return { accepts: (value) => typeof value === 'number' && value >= min && value <= max, wanted };
}

export function oneOf(choices: readonly string[]): OptionRule {
  return { accepts: (value) => choices.includes(value as string), wanted: `one of ${choices.join(', ')}` };
}

export function orNull(rule: OptionRule): OptionRule {
  return { accepts: (value) => value === null || rule.accepts(value), wanted: rule.wanted };
}

/** A time in a call. */
export const TIME: OptionRule = numberBetween(0, Number.MAX_SAFE_INTEGER, 'a number of seconds, 0 or more');

/** Bounds stop at a minute, so that one given in milliseconds is refused instead of passing everything. */
export const BOUND: OptionRule = numberBetween(0, 60, 'a number of seconds (not milliseconds) from 0 to 60');

/** 0 would pass a test in which every run failed. */
export const PASS_RATE: OptionRule = numberBetween(Number.MIN_VALUE, 1, 'a share above 0, up to 1, such as 0.9');

export function wholeNumberBetween(min: number, max: number): OptionRule {
  const { accepts } = numberBetween(min, max);
  return {
    accepts: (value) => Number.isInteger(value) && accepts(value),
    wanted: `a whole number from ${min} to ${max}`,
  };
}

export const TEXT: OptionRule = {
  accepts: (value) => typeof value === 'string' && value.trim() !== '',
  wanted: 'some text',
};

export const FUNCTION: OptionRule = { accepts: (value) => typeof value === 'function', wanted: 'a function' };

export const OBJECT: OptionRule = { accepts: isRecord, wanted: 'an object' };

export const BOOLEAN: OptionRule = { accepts: (value) => typeof value === 'boolean', wanted: 'true or false' };

export function checkValue(name: string, value: unknown, rule: OptionRule): void {
  if (rule.accepts(value)) return;
  const shown = inspect(value, { depth: 0, maxArrayLength: 3, maxStringLength: 40, breakLength: Infinity });
  throw new HotatoError('usage_error', `${name} must be ${rule.wanted}, not ${shown}.`);
}

/** Refuses unknown options and wrong values: an option that is ignored could let a test pass. */
export function checkOptions<T extends object>(owner: string, options: T, rules: Record<keyof T, OptionRule>): void {
  checkValue(`The options of ${owner}`, options, OBJECT);
  for (const [key, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, key)) {
      throw new HotatoError('usage_error', `${owner} has no option "${key}". ${suggest(key, Object.keys(rules))}`);
    }
    if (value !== undefined) checkValue(`"${key}" in ${owner}`, value, rules[key as keyof T]);
  }
}

/** Undefined for all that `Number` would also take, such as "", "0x10" and "1e3". */
export const parseDecimal = (text: string): number | undefined =>
  /^-?(\d+\.?\d*|\.\d+)$/.test(text.trim()) ? Number(text) : undefined;
