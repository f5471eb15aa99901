import { HotatoError } from '../errors.js';

export type DataPath = readonly (string | number)[];

/** Parsed data that can say where each part of it was written. */
export interface Document<T = unknown> {
  readonly value: T;
  /** What messages call it, where it is only a part of its file. */
  readonly topName?: string;
  /** For a file, `name:line`. */
  placeOf(path: DataPath): string;
}

export const MAX_DEPTH = 100;

/** A value of three bytes can take twenty times that in memory, so a limit on size is not enough. */
const MAX_VALUES = 8_000_000;

export function refuseTooManyValues(count: number, name: string): void {
  if (count <= MAX_VALUES) return;
  throw new HotatoError(
    'input_too_large',
    `${name} is over the limit of ${MAX_VALUES / 1e6} million values. Split it up.`,
  );
}

export function tooDeep(name: string): HotatoError {
  return new HotatoError(
    'input_too_deeply_nested',
    `${name} is nested more than ${MAX_DEPTH} levels deep. Check that it is the right file, or flatten it.`,
  );
}

export function refuseDeepNesting(value: unknown, name: string, depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth >= MAX_DEPTH) throw tooDeep(name);
  for (const child of Object.values(value)) refuseDeepNesting(child, name, depth + 1);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Anything that is not an object counts as an empty one. */
export const asRecord = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

/** What a value holds at a path such as `order.lines.0.sku`. What an object only inherits is not there. */
export const readDottedPath = (value: unknown, path: string): unknown =>
  path
    .split('.')
    .reduce(
      (node, key) =>
        typeof node === 'object' && node !== null && Object.hasOwn(node, key) ? Reflect.get(node, key) : undefined,
      value,
    );
