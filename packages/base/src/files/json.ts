import type { ParseError } from 'jsonc-parser';
import { HotatoError } from '../errors.js';
import { type DataPath, type Document, refuseDeepNesting, tooDeep } from './document.js';
import { lineAt, readText } from './text.js';

const locator = (): typeof import('jsonc-parser') => require('jsonc-parser');

export function readJson(path: string): Document {
  return parseJson(readText(path), path);
}

/** Reads a file that people edit, where a repeated key would silently replace the first. */
export function readEditedJson(path: string): Document {
  const text = readText(path);
  const document = parseJson(quoteLongIntegers(text), path);
  refuseRepeatedKeys(text, path);
  return document;
}

/** Nanosecond stamps and long ids would lose their last digits as numbers. */
export function quoteLongIntegers(json: string): string {
  if (!/[:,[]\s*-?\d{16}/.test(json)) return json;
  let inString = false;
  return json.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') inString = !inString;
    return !inString && /^-?\d{16,}$/.test(token) && String(Number(token)) !== token ? `"${token}"` : token;
  });
}

/** `firstLine` is the line of the file on which `text` begins. */
export function parseJson(text: string, name: string, firstLine = 1): Document {
  const place = (offset: number): string => `${name}:${firstLine - 1 + lineAt(text, offset)}`;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    // V8's own message quotes the text, which may hold personal data.
    const { offset, cause } = findSyntaxError(text, name);
    throw new HotatoError('invalid_file', `${place(offset)}: this is not valid JSON: ${cause}.`);
  }
  refuseDeepNesting(value, name);
  return { value, placeOf: (path) => place(offsetOf(text, path)) };
}

function findSyntaxError(text: string, name: string): { offset: number; cause: string } {
  if (text.trim() === '') return { offset: 0, cause: 'the file is empty. Write or export it again' };
  const errors: ParseError[] = [];
  try {
    locator().parse(text, errors, { disallowComments: true });
  } catch {
    throw tooDeep(name);
  }
  const offset = errors[0]?.offset ?? 0;
  return { offset, cause: causeAt(text, offset) };
}

function causeAt(text: string, offset: number): string {
  const next = text.charAt(offset);
  if (next === '') return 'it ends too soon. Check that the file is whole';
  if (next === '/' || next === '#') return 'JSON has no comments. Remove this one';
  if (/['‘’“”]/.test(next)) return 'JSON needs straight double quotes. Replace these';
  if (next === '\u00a0') return 'there is a no-break space. Replace it with a plain one';
  if (/[\]}]/.test(next) && text.slice(0, offset).trimEnd().endsWith(','))
    return 'remove the comma before this bracket';
  return 'check the quotes, commas and brackets on this line';
}

function offsetOf(text: string, path: DataPath): number {
  const { parseTree, findNodeAtLocation } = locator();
  const root = parseTree(text);
  return (root && findNodeAtLocation(root, [...path]))?.offset ?? 0;
}

function refuseRepeatedKeys(text: string, name: string): void {
  const open: Set<string>[] = [];
  locator().visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, offset) {
      if (open.at(-1)?.has(key)) {
        throw new HotatoError('invalid_file', `${name}:${lineAt(text, offset)}: "${key}" is given twice. Keep one.`);
      }
      open.at(-1)?.add(key);
    },
  });
}
