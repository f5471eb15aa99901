import { HotatoError } from './errors.js';
import { isRecord } from './files/document.js';
import { isSafeToShow } from './secrets.js';
import { suggest } from './suggest.js';
import { counted } from './wording.js';

export interface OptionRule {
  readonly accepts: (value: unknown) => boolean;
  /** Completes "must be …". */
  readonly wanted: string;
  /** A refused value that is close to one of these is no secret, and is shown. */
  readonly choices?: readonly string[];
}

export function numberBetween(min: number, max: number, wanted = `a number from ${min} to ${max}`): OptionRule {
  return { accepts: (value) => typeof value === 'number' && value >= min && value <= max, wanted };
}

export function oneOf(choices: readonly string[]): OptionRule {
  return { accepts: (value) => choices.includes(value as string), wanted: `one of ${choices.join(', ')}`, choices };
}

export function orNull(rule: OptionRule): OptionRule {
  return { ...rule, accepts: (value) => value === null || rule.accepts(value) };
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
  throw new HotatoError('usage_error', `${name} must be ${rule.wanted}, not ${describeRefused(value, rule)}.`);
}

/** Nothing inside an object is shown, since headers and settings hold keys. */
function describeRefused(value: unknown, { choices }: OptionRule): string {
  if (typeof value === 'string') return isSafeToShow(value, choices) ? `'${value}'` : 'the text that was given';
  if (Object(value) !== value) return String(value);
  if (Array.isArray(value)) return `a list of ${counted(value.length, 'item')}`;
  return `this ${(value as object).constructor?.name ?? 'Object'}`;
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

export const LANGUAGE_TAG: OptionRule = {
  accepts: (value) => typeof value === 'string' && /^[a-z]{2,3}(-[a-z\d]{1,8}){0,3}$/i.test(value),
  wanted: 'a language tag, such as "de" or "pt-BR"',
};
