import { HotatoError } from '../errors.js';
import { clipped } from '../wording.js';
import { type DataPath, type Document, refuseDeepNesting, refuseTooManyValues } from './document.js';
import { walkJson } from './json-walk.js';
import { filledLines, lineAt } from './lines.js';
import { readText } from './text.js';

type Members = Record<string | number, unknown>;

type CheckLength = (length: number, place: () => string) => void;

interface Progress {
  /** The line of the file on which the text begins. */
  readonly firstLine?: number;
  /** How many came before it. */
  readonly values?: number;
  readonly checkLength?: CheckLength;
}

const SMALL_LENGTH = 2 ** 20;
const LONG_INTEGER = /-?\d{16,}(?![\d.eE])/y;

export function readJson(path: string): Document {
  return parseJson(readText(path), path);
}

/** Reads a file that people edit, where a repeated key would silently replace the first. */
export function readEditedJson(path: string): Document {
  const text = readText(path);
  checkJson(text, path);
  refuseRepeatedKeys(text, path);
  return toDocument(parseKeepingDigits(text, path), text, path);
}

export function parseJson(text: string, name: string): Document {
  const value = parseIfSmall(text);
  if (value === undefined) checkJson(text, name);
  else refuseDeepNesting(value, name);
  return toDocument(value ?? JSON.parse(text), text, name);
}

/** Text that is too small to take much memory needs the slower walk only if it has a fault. */
function parseIfSmall(text: string): unknown {
  try {
    return text.length <= SMALL_LENGTH ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Nanosecond stamps and long ids would lose their last digits as numbers, so here they become strings. */
export function parseExactJson(text: string, name: string, checkLength?: CheckLength): Document {
  checkJson(text, name, { checkLength });
  return toDocument(parseKeepingDigits(text, name), text, name);
}

/** As `parseExactJson`, but JSON Lines gives a list. `checkLength` may refuse a list before anything is built. */
export function parseJsonOrLines(text: string, name: string, checkLength: CheckLength): Document {
  const [first, second] = filledLines(text);
  if (!first || !second || walkJson(first.text, name) !== undefined) return parseExactJson(text, name, checkLength);
  const numbers: number[] = [];
  let values = 0;
  for (const line of filledLines(text)) {
    checkLength(numbers.push(line.number), () => name);
    values = checkJson(line.text, name, { firstLine: line.number, values, checkLength });
  }
  return {
    value: Array.from(filledLines(text), (line) => parseKeepingDigits(line.text, name)),
    placeOf: ([index]) => (index === undefined ? name : `${name}:${numbers[index as number]}`),
  };
}

function toDocument(value: unknown, text: string, name: string): Document {
  return { value, placeOf: (path) => `${name}:${findLine(text, name, path)}` };
}

function findLine(text: string, name: string, wanted: DataPath): number {
  const isWanted = (path: DataPath): boolean =>
    path.length === wanted.length && path.every((step, at) => step === wanted[at]);
  return lineAt(text, walkJson(text, name, isWanted) ?? 0);
}

/**
 * Comes before `JSON.parse`, which builds all that it is given, and whose message may quote personal data. Returns the
 * count of values in the file so far.
 */
function checkJson(text: string, name: string, { firstLine = 1, values = 0, checkLength }: Progress = {}): number {
  const place = (line: number): string => `${name}:${firstLine - 1 + line}`;
  const offset = walkJson(text, name, (path) => {
    refuseTooManyValues(++values, name);
    const index = path.at(-1);
    if (typeof index === 'number') checkLength?.(index + 1, () => place(findLine(text, name, path.slice(0, -1))));
  });
  if (offset === undefined) return values;
  const [line, cause] =
    text.trim() === ''
      ? [1, 'the file is empty. Write or export it again']
      : [lineAt(text, offset), causeAt(text, offset)];
  throw new HotatoError('invalid_file', `${place(line)}: this is not valid JSON: ${cause}.`);
}

function causeAt(text: string, offset: number): string {
  const next = text.charAt(offset);
  if (next === '') return 'it ends too soon. Check that the file is whole';
  if (next === '`') return 'it has the marks of a Markdown code block. Remove the lines with ```';
  if (next === '/' || next === '#') return 'JSON has no comments. Remove this one';
  if (/['‘’“”]/.test(next)) return 'JSON needs straight double quotes. Replace these';
  if (next === '\u00a0') return 'there is a no-break space. Replace it with a plain one';
  if (/[\]}]/.test(next) && text.slice(0, offset).trimEnd().endsWith(','))
    return 'remove the comma before this bracket';
  return 'check the quotes, commas and brackets on this line';
}

function parseKeepingDigits(text: string, name: string): unknown {
  if (!/[:,[]\s*-?\d{16}/.test(text)) return JSON.parse(text);
  const root: Members = { value: JSON.parse(text) };
  walkJson(text, name, (path, offset) => {
    LONG_INTEGER.lastIndex = offset;
    const digits = LONG_INTEGER.exec(text)?.[0];
    if (digits === undefined || String(Number(digits)) === digits) return;
    const steps = ['value', ...path];
    const last = steps.pop() as string | number;
    const parent = steps.reduce<Members | undefined>((outer, step) => outer?.[step] as Members | undefined, root);
    // A repeated key may have put another value there.
    if (parent?.[last] === Number(digits)) parent[last] = digits;
  });
  return root.value;
}

function refuseRepeatedKeys(text: string, name: string): void {
  const keysAtDepth: Set<unknown>[] = [];
  walkJson(text, name, (path, offset) => {
    const key = path.at(-1);
    if (text[offset] === '{') keysAtDepth[path.length + 1] = new Set();
    if (typeof key !== 'string') return;
    const keys = keysAtDepth[path.length];
    if (keys?.has(key)) {
      const line = lineAt(text, text.lastIndexOf('"', offset - 1));
      throw new HotatoError('invalid_file', `${name}:${line}: "${clipped(key)}" is given twice. Keep one.`);
    }
    keys?.add(key);
  });
}
