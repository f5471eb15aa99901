import { isRecord, readDottedPath } from '@hotato/base';
import { hiddenDifference, show } from '../assertions/wording.js';
import { coerceToText } from '../evidence/coerce.js';

/** The first place at which a value departs from what was expected of it. */
export interface Mismatch {
  readonly path: string;
  readonly expected: unknown;
  readonly actual: unknown;
}

type Equality = (expected: unknown, actual: unknown) => boolean;

const identical: Equality = (expected, actual) => expected === actual;

/** Takes 7 and "7" for the same. */
export const alikeAsText: Equality = (expected, actual) =>
  typeof actual !== 'object' ? coerceToText(expected) === String(actual) : expected === actual;

/** A key may itself hold dots, and is then preferred to the path. */
export function valueAt(value: unknown, dottedPath: string): unknown {
  return isRecord(value) && Object.hasOwn(value, dottedPath) ? value[dottedPath] : readDottedPath(value, dottedPath);
}

/** Objects may have more keys than expected, at every depth. Lists have the same length and order. */
export function findValueMismatch(
  expected: unknown,
  actual: unknown,
  equal = identical,
  path = '',
): Mismatch | undefined {
  const here = { path, expected, actual };
  if (typeof expected !== 'object' || expected === null) return equal(expected, actual) ? undefined : here;
  const isSameShape = Array.isArray(expected)
    ? Array.isArray(actual) && actual.length === expected.length
    : isRecord(actual);
  if (!isSameShape) return here;
  for (const [key, part] of Object.entries(expected)) {
    const mismatch = findValueMismatch(part, valueAt(actual, key), equal, path === '' ? key : `${path}.${key}`);
    if (mismatch) return mismatch;
  }
  return undefined;
}

/** `whole` is what to call the value itself, such as "the result". */
export function describeMismatch({ path, expected, actual }: Mismatch, whole: string): string {
  if (path !== '')
    return `${path} is ${show(actual, path)}, not ${show(expected, path)}${hiddenDifference(expected, actual, path)}`;
  return actual === undefined ? `${whole} was not recorded` : `${whole} is not an object`;
}

/** As `describeMismatch`, without the values. */
export const nameMismatch = (mismatch: Mismatch, whole: string): string =>
  mismatch.path === '' ? describeMismatch(mismatch, whole) : `${mismatch.path} is not as expected`;
