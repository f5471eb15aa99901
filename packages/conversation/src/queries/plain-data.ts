import { isNativeError } from 'node:util/types';
import { type DataPath, HotatoError } from '@hotato/base';

/**
 * What a file would hold in place of `value`: dates, big integers and a driver's classes become JSON. What no file could
 * hold is refused, as it would match nothing and so pass a check of absence.
 */
export function toPlainData(value: unknown, name: string, needsValue = (_: DataPath): boolean => false): unknown {
  const convert = (given: unknown, path: DataPath): unknown => {
    const refuse = (what: string): HotatoError =>
      new HotatoError('usage_error', `${name} has ${what} at ${path.join('.') || 'its top'}. Give a plain value.`);
    if (path.length > 100) throw refuse('a circle, or too many levels,');
    if (typeof given === 'bigint') return Number.isSafeInteger(Number(given)) ? Number(given) : String(given);
    if (given === undefined && needsValue(path)) throw refuse('undefined');
    if (typeof given === 'function') throw refuse('a function');
    if (typeof given !== 'object' || given === null) return given;
    if ('asymmetricMatch' in given) throw refuse('an asymmetric matcher');
    const opaque = /^\[object (Map|Set|Promise|RegExp)]$/.exec(Object.prototype.toString.call(given))?.[1];
    if (opaque) throw refuse(`a ${opaque}`);
    if ('toJSON' in given && typeof given.toJSON === 'function') return convert(given.toJSON(), [...path, 'toJSON']);
    if (Array.isArray(given)) return given.map((item, index) => convert(item, [...path, index]) ?? null);
    // As JSON an Error is empty, and a tool that gave one would seem to have worked.
    const fields = isNativeError(given) ? { error: given.message || given.name, ...(given as object) } : given;
    const entries = Object.entries(fields).map(([key, part]) => [key, convert(part, [...path, key])]);
    return Object.fromEntries(entries.filter(([, part]) => part !== undefined));
  };
  return convert(value, []);
}
