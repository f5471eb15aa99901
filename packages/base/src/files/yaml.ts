import type { Scalar, YAMLError, Document as YamlDocument } from 'yaml';
import { HotatoError } from '../errors.js';
import { type DataPath, type Document, MAX_DEPTH, refuseDeepNesting, tooDeep } from './document.js';
import { readEditedJson } from './json.js';
import { lineAt } from './lines.js';
import { readText } from './text.js';

const MAX_YAML_MB = 4;
const MAX_ALIASES = 10_000;
/** Keys, values and punctuation marks. The parser keeps hundreds of bytes for each. */
const MAX_TOKENS = 1_000_000;
/** Not space, nor one of the lexer's own marks. */
const WRITTEN_TOKEN = /[!-\uffff]/;

/** As a number, a postcode would lose its zeros, a phone number its plus, and a long id its last digits. */
const DIGIT_STRING = /^(0\d+|\+\d{7,})$/;
const isLongId = (text: string): boolean => /^\d{16,}$/.test(text) && String(Number(text)) !== text;

const CURES: Readonly<Partial<Record<YAMLError['code'], string>>> = {
  MULTIPLE_DOCS: 'a second document starts here. Keep one in each file',
  TAB_AS_INDENT: 'this line is indented with a tab. Use spaces',
  BAD_DQ_ESCAPE: 'a backslash in double quotes starts an escape. Use single quotes',
  TAG_RESOLVE_FAILED: 'a value that starts with "!" is a YAML tag. Put it in single quotes',
};

const yaml = (): typeof import('yaml') => require('yaml');

/** Reads a file that people edit: JSON if it is named so, and YAML otherwise. */
export function readData(path: string): Document {
  return /\.json$/i.test(path) ? readEditedJson(path) : parseYaml(readText(path), path);
}

export function parseYaml(written: string, name: string): Document {
  if (written.length > MAX_YAML_MB * 2 ** 20) {
    throw new HotatoError('input_too_large', `${name} is over the limit of ${MAX_YAML_MB} MB for YAML. Split it up.`);
  }
  const text = written.replace(/\r\n?/g, '\n');
  const place = (offset = 0): string => `${name}:${lineAt(text, offset)}`;
  const fault = (offset: number | undefined, cause: string): HotatoError =>
    new HotatoError('invalid_file', `${place(offset)}: ${cause}.`);

  const hardSpace = text.search(/^[ -]*(?:\w[\w-]*:)?\u00a0/m);
  if (hardSpace >= 0) throw fault(hardSpace, 'there is a no-break space. Replace it with a plain one');
  if (text.startsWith('```')) throw fault(0, 'it has the marks of a Markdown code block. Remove the lines with ```');
  refuseTooIntricate(text, name);
  const tree = parseTree(text, name);
  const [error] = [...tree.errors, ...tree.warnings];
  if (error?.code === 'RESOURCE_EXHAUSTION') throw tooDeep(name);
  if (error) {
    const cure =
      CURES[error.code] ?? 'this is not valid YAML. Check the indentation, and put patterns in single quotes';
    throw fault(error.pos[0], cure);
  }
  if (tree.contents === null) throw fault(0, 'the file is empty. Write it again');

  yaml().visit(tree, {
    // The parser's own check compares each key with all the others.
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!yaml().isScalar(key)) continue;
        if (seen.has(key.value)) throw fault(key.range?.[0], 'a key is given twice. Keep one');
        seen.add(key.value);
      }
    },
    Scalar(_, scalar: Scalar, ancestors) {
      if (ancestors.length > 300) throw tooDeep(name);
      const { type, source = '', range } = scalar;
      if (type !== 'PLAIN') return;
      if (/^[“”„‘’].*[“”‘’]$/s.test(source)) throw fault(range?.[0], 'YAML needs straight quotes. Replace these');
      if (/^(\d|\S*\|)/.test(scalar.comment ?? ''))
        throw fault(
          range?.[0],
          'YAML takes " #" for the start of a comment. Put the value in single quotes, or a space after the #',
        );
      if (DIGIT_STRING.test(source) || isLongId(source)) scalar.value = source;
    },
  });
  let value: unknown;
  try {
    value = tree.toJS({ maxAliasCount: MAX_ALIASES });
  } catch {
    throw fault(
      0,
      'a value that starts with "*" is an alias, and one has no anchor or repeats too often. Quote it, or write it out',
    );
  }
  refuseDeepNesting(value, name);
  return { value, placeOf: (path) => place(findOffset(tree, path)) };
}

/** The parser makes an `Error` of every fault, and their stacks would cost more than the file. */
function parseTree(text: string, name: string): YamlDocument {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return yaml().parseDocument(text, { merge: true, prettyErrors: false, uniqueKeys: false });
  } catch (error) {
    // A long line of `a: b: c: …` nests without brackets, and overflows the parser's stack.
    throw (error as Error).name === 'RangeError' ? tooDeep(name) : error;
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** The parser takes long over these, and may run out of memory before it gives up. */
function refuseTooIntricate(text: string, name: string): void {
  let [tokens, aliases, depth] = [0, 0, 0];
  for (const token of new (yaml().Lexer)().lex(text)) {
    if (!WRITTEN_TOKEN.test(token)) continue;
    if (++tokens > MAX_TOKENS || (token.startsWith('*') && ++aliases > MAX_ALIASES))
      throw new HotatoError(
        'input_too_large',
        `${name} has too many values for YAML. Write it as JSON, or split it up.`,
      );
    if (token === ']' || token === '}') depth--;
    else if ((token === '[' || token === '{') && ++depth > MAX_DEPTH) throw tooDeep(name);
  }
}

/** Where the key or item at `path` is written. What comes from an alias is placed at the alias. */
function findOffset(tree: YamlDocument, path: DataPath): number | undefined {
  const { isMap, isNode, isScalar, isSeq } = yaml();
  const parent = tree.getIn(path.slice(0, -1), true);
  const last = path.at(-1);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === String(last))?.key
    : isSeq(parent) && parent.items[Number(last)];
  if (isNode(node)) return node.range?.[0];
  return path.length === 0 ? tree.contents?.range?.[0] : findOffset(tree, path.slice(0, -1));
}
