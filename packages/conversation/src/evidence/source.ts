import { type Document, decodeText, HotatoError, parseJsonOrLines, readBytes, refuseDeepNesting } from '@hotato/base';
import { pathOf } from '@hotato/core';
import { Entry, refuseTooMany } from './entry.js';
import { decodeOtlp, isProtobuf } from './otlp/protobuf.js';

/** The path or URL of a file, or the data itself. */
export type PathOrData = string | URL | object;

/** The path that a source names, or undefined if it is the data itself. */
export function findPath(source: PathOrData, name: string): string | undefined {
  if (typeof source !== 'string' && Object.prototype.toString.call(source) !== '[object URL]') return undefined;
  const text = String(source);
  if (/\n|^\s*(\[\s*)?\{\s*"/.test(text)) {
    throw new HotatoError('usage_error', `${name} is a file's text. Give the path of the file, or the parsed data.`);
  }
  if (typeof source === 'string' && !/^(file|https?):\/\//.test(text)) return text;
  try {
    return pathOf(new URL(text));
  } catch {
    throw new HotatoError('usage_error', `${name} is not the URL of a local file. Download it, and give its path.`);
  }
}

export function toDocument(value: unknown, name: string): Document {
  refuseDeepNesting(value, name);
  return { value, placeOf: () => name };
}

/** Plain text may open with a bracket too, as in "[00:12]", or with a heading. JSON with a comment is refused as such. */
function isJson(text: string): boolean {
  const start = text.trimStart();
  if (start.startsWith('#')) return /^[ \t]*(\{|\[\s?[{"])/m.test(start);
  return /^[[{/]/.test(start) && !/^\[ ?[\p{L}\d][^\]{"\n]{0,80}\]/u.test(start);
}

/** JSON gives its value, JSON Lines and protobuf a list of values, and any other file its text. */
export function openSource(source: PathOrData, name: string): Entry {
  const path = findPath(source, name);
  if (path === undefined) {
    const { toJSON } = source as { toJSON?: unknown };
    return Entry.of(toDocument(typeof toJSON === 'function' ? toJSON.call(source) : source, name));
  }
  const bytes = readBytes(path);
  if (isProtobuf(bytes)) return Entry.of(toDocument(decodeOtlp(bytes, path), path));
  const text = decodeText(bytes, path);
  const opening = text.trimStart().slice(0, 3);
  if (opening === '') throw new HotatoError('invalid_file', `${path} is empty. Write or export it again.`);
  if (opening === '```') throw new HotatoError('invalid_file', `${path} is in a Markdown fence. Remove the fence.`);
  if (isJson(text)) return Entry.of(parseJsonOrLines(text, path, refuseTooMany));
  return Entry.of({ value: text, placeOf: () => path });
}
