import { isRecord, type OptionRule, refuseDeepNesting } from '@hotato/base';

export type Message = Readonly<Record<string, unknown>>;

/** By the length of its chain of prototypes, since Jest gives each test file an `Object` of its own. */
const isPlainObject = (value: object): boolean =>
  Array.isArray(value) || Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null;

function keepPlain(_: string, part: unknown): unknown {
  const isPlain =
    typeof part === 'object'
      ? part === null || isPlainObject(part)
      : ['string', 'boolean', 'undefined'].includes(typeof part) || Number.isFinite(part);
  if (isPlain) return part;
  throw new TypeError('JSON would lose it');
}

/** Nothing, if JSON would lose a part of it, as it does of a Map, a function or NaN. */
export function toPlainJson(value: unknown): string | undefined {
  try {
    const json = JSON.stringify(value, keepPlain);
    return parsePlainJson(json) === undefined ? undefined : json;
  } catch {
    return undefined;
  }
}

/** Nothing, if it is not JSON, or is nested too deeply to pass between threads. */
export function parsePlainJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    refuseDeepNesting(value, 'It');
    return value;
  } catch {
    return undefined;
  }
}

export const SETTINGS: OptionRule = {
  accepts: (value) => isRecord(value) && toPlainJson(value) !== undefined,
  wanted: 'an object of plain data, as JSON would hold it',
};

export const copyAsJson = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));
