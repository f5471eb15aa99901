import { HotatoError } from '../errors.js';
import { type DataPath, MAX_DEPTH, tooDeep } from './document.js';

/** Hears where each value starts, and returns true to end the walk there. `path` changes as the walk goes on. */
type Visit = (path: DataPath, offset: number) => boolean | undefined;

const MAX_KEYS = 1_000_000;
const SPACE = /[ \t\r\n]+/y;
const LITERAL = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
/** The count is bounded, since each repeat takes room on the matcher's stack. */
const STRING_PART = /(?:[ !#-[\]-\uffff]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}){1,1000}/y;

/**
 * Goes through JSON without building it, so that a file of any shape is measured, faulted or searched in no more memory
 * than its text. Returns the offset at which the text stops being JSON or `visit` ended the walk, if either happens.
 */
export function walkJson(text: string, name: string, visit?: Visit): number | undefined {
  const path: (string | number)[] = [];
  let at = 0;

  function skip(pattern: RegExp): boolean {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  }

  function peek(): string | undefined {
    if (text.charCodeAt(at) <= 32) skip(SPACE);
    return text[at];
  }

  function take(mark: string): boolean {
    if (peek() !== mark) return false;
    at++;
    return true;
  }

  function restOfString(): boolean {
    while (text[at] !== '"') if (!skip(STRING_PART)) return false;
    return take('"');
  }

  function key(): string | undefined {
    if (!take('"')) return undefined;
    const start = at;
    if (!restOfString()) return undefined;
    const written = text.slice(start, at - 1);
    if (!take(':')) return undefined;
    return written.includes('\\') ? JSON.parse(`"${written}"`) : written;
  }

  function members(closer: ']' | '}'): boolean {
    if (path.length >= MAX_DEPTH) throw tooDeep(name);
    if (take(closer)) return true;
    let index = 0;
    do {
      if (closer === '}' && index === MAX_KEYS)
        throw new HotatoError(
          'input_too_large',
          `${name} is over the limit of a million keys in one object. Split it up.`,
        );
      const step = closer === ']' ? index : key();
      index++;
      if (step === undefined) return false;
      path.push(step);
      if (!value()) return false;
      path.pop();
    } while (take(','));
    return take(closer);
  }

  function value(): boolean {
    peek();
    if (visit?.(path, at)) return false;
    if (take('"')) return restOfString();
    if (take('{')) return members('}');
    return take('[') ? members(']') : skip(LITERAL);
  }

  return value() && peek() === undefined ? undefined : at;
}
