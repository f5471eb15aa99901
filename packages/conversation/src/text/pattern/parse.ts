import { composes, parseEscape, parseSet } from './parse-characters.js';
import { PatternReader } from './reader.js';
import { type Anchor, badPattern, type Flags, type Node } from './syntax.js';

const MAX_DEPTH = 100;
const MAX_COUNT = 1_000_000;

const FLAG_NAMES = { i: 'ignoreCase', m: 'multiline', s: 'dotAll', x: 'verbose', a: 'ascii' } as const;
const COMMENTS = /(?:\(\?#[^)]*\))+/y;
const VERBOSE_COMMENTS = /(?:\(\?#[^)]*\)|[ \t-\r]|#[^\n]*)+/y;
const QUANTIFIER = /(?:([*+?])|\{(?!\})(\d*)(?:,(\d*))?\})([?+]?)/y;

interface Parser {
  readonly reader: PatternReader;
  readonly names: Map<string, number>;
  readonly closed: Set<number>;
  groups: number;
  depth: number;
}

/** Reads a pattern in the syntax of Python's `re`. */
export function parsePattern(source: string, ignoreCase: boolean): Node {
  const reader = new PatternReader(source);
  let flags: Flags = { ignoreCase, multiline: false, dotAll: false, verbose: false, ascii: false };
  for (;;) {
    skipComments(reader, flags);
    const letters = reader.take(/\(\?([aimsux]+)\)/y)?.[1];
    if (!letters) break;
    flags = withFlags(flags, letters, true);
  }
  const pattern = parseChoice({ reader, names: new Map(), closed: new Set(), groups: 0, depth: 0 }, flags);
  if (reader.done) return pattern;
  throw badPattern(`has a ) at character ${reader.at + 1} that closes nothing. Remove it, or write \\) to match one.`);
}

function withFlags(flags: Flags, letters: string, on: boolean): Flags {
  const named = Object.entries(FLAG_NAMES).filter(([letter]) => letters.includes(letter));
  const ascii = flags.ascii && !letters.includes('u');
  return { ...flags, ascii, ...Object.fromEntries(named.map(([, name]) => [name, on])) };
}

function skipComments(reader: PatternReader, flags: Flags): void {
  reader.take(flags.verbose ? VERBOSE_COMMENTS : COMMENTS);
}

function parseChoice(parser: Parser, flags: Flags): Node {
  const first = parseSequence(parser, flags);
  const parts = [first];
  while (parser.reader.skip('|')) parts.push(parseSequence(parser, flags));
  return parts.length === 1 ? first : { kind: 'choice', parts };
}

function parseSequence(parser: Parser, flags: Flags): Node {
  const { reader } = parser;
  const parts: Node[] = [];
  let repeatable = false;
  for (
    skipComments(reader, flags);
    !(reader.done || reader.sees('|') || reader.sees(')'));
    skipComments(reader, flags)
  ) {
    const previous = parts.at(-1);
    const quantifier = reader.take(QUANTIFIER);
    if (quantifier) {
      if (!previous || !repeatable) throw nothingToRepeat(quantifier);
      parts[parts.length - 1] = toRepeat(previous, quantifier);
      repeatable = false;
      continue;
    }
    const atom = parseAtom(parser, flags);
    if (atom.kind === 'literal' && previous?.kind === 'literal' && composes(previous.text, atom.text)) {
      parts[parts.length - 1] = { ...previous, text: previous.text + atom.text };
    } else parts.push(atom);
    repeatable = atom.kind !== 'anchor';
  }
  return { kind: 'sequence', parts };
}

function nothingToRepeat({ 0: written, index }: RegExpExecArray): Error {
  const sign = written.charAt(0);
  return badPattern(
    `has a ${sign} at character ${index + 1} with nothing to repeat. Write .* for any text, or \\${sign} to match the sign itself.`,
  );
}

function toRepeat(body: Node, [written, sign, least, most = least, mode]: RegExpExecArray): Node {
  const min = sign ? Number(sign === '+') : Number(least);
  const max = sign === '?' ? 1 : Number(most || Infinity);
  if (min > max) throw badPattern(`has the count ${written}, which runs backwards. Put the smaller number first.`);
  if (min > MAX_COUNT) throw badPattern(`has a count above ${MAX_COUNT}. Lower it, or write \\{ to match a brace.`);
  const repeat: Node = { kind: 'repeat', body, min, max: max > MAX_COUNT ** 2 ? Infinity : max, lazy: mode === '?' };
  // Python gives back nothing from any one round of a possessive repeat, either.
  return mode === '+' ? { kind: 'atomic', body: { ...repeat, body: { kind: 'atomic', body } } } : repeat;
}

function parseAtom(parser: Parser, flags: Flags): Node {
  const character = parser.reader.next();
  switch (character) {
    case '(':
      return parseGroup(parser, flags);
    case '[':
      return parseSet(parser.reader, flags);
    case '\\':
      return parseBackslash(parser, flags);
    case '.':
      return { kind: 'any', flags };
    case '^':
    case '$':
      return { kind: 'anchor', anchor: character, flags };
    default:
      return { kind: 'literal', text: character, flags };
  }
}

function parseBackslash(parser: Parser, flags: Flags): Node {
  const anchor = parser.reader.take(/[AZzbB]/y)?.[0];
  if (anchor) return { kind: 'anchor', anchor: anchor.replace('z', 'Z') as Anchor, flags };
  const group = parser.reader.take(/(?![0-7]{3})[1-9]\d?/y)?.[0];
  if (group) return toReference(parser, Number(group), `\\${group}`, flags);
  const member = parseEscape(parser.reader);
  return member.kind === 'literal' ? { ...member, flags } : { kind: 'set', members: [member], negated: false, flags };
}

function toReference(parser: Parser, group: number | undefined, written: string, flags: Flags): Node {
  if (group !== undefined && parser.closed.has(group)) return { kind: 'reference', group, flags };
  throw badPattern(`has ${written}, but no such group ends before it. Refer to an earlier group.`);
}

function parseGroup(parser: Parser, flags: Flags): Node {
  const { reader } = parser;
  const opened = reader.at;
  const parseBody = (inner: Flags): Node => {
    if (++parser.depth > MAX_DEPTH) throw badPattern(`nests groups more than ${MAX_DEPTH} deep. Flatten it.`);
    const body = parseChoice(parser, inner);
    parser.depth--;
    if (reader.skip(')')) return body;
    throw badPattern(`never closes the ( at character ${opened}. Add ), or write \\( to match one.`);
  };

  const name = reader.take(/\?P<([^\s\d>()][^\s>()]*)>/y)?.[1];
  if (name || !reader.skip('?')) {
    const group = ++parser.groups;
    if (name && parser.names.has(name)) throw badPattern(`names two groups "${name}". Rename one.`);
    if (name) parser.names.set(name, group);
    const body = parseBody(flags);
    parser.closed.add(group);
    return { kind: 'capture', group, body };
  }
  const again = reader.take(/P=([^)]*)\)/y)?.[1];
  if (again !== undefined) return toReference(parser, parser.names.get(again), `(?P=${again})`, flags);
  const look = reader.take(/(<?)([=!])/y);
  if (look) return { kind: 'look', behind: look[1] === '<', negated: look[2] === '!', body: parseBody(flags) };
  if (reader.skip('>')) return { kind: 'atomic', body: parseBody(flags) };
  const scoped = reader.take(/([aimsux]*)(?:-([imsx]+))?:/y);
  if (scoped) return parseBody(withFlags(withFlags(flags, scoped[1] ?? '', true), scoped[2] ?? '', false));
  throw badPattern(`has a group at character ${opened} that ${explainUnreadable(reader)}`);
}

function explainUnreadable(reader: PatternReader): string {
  if (reader.sees('(')) return 'is conditional, which is not supported. Write the two cases as alternatives, with |.';
  if (reader.sees('<') || reader.sees('P')) return 'is not named as Python names them. Write (?P<name>...).';
  if (reader.take(/[aimsux]*(?:-[imsx]+)?\)/y)) {
    return 'sets flags for no stated part. Put (?i) at the very start, or wrap the part, as in (?i:...) or (?-i:...).';
  }
  return 'cannot be read. After (? write one of : = ! <= <! > P<name> P=name, or flags from a, i, m, s, u and x.';
}
