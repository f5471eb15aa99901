import { toCode } from './alphabet.js';
import type { PatternReader } from './reader.js';
import { badPattern, type Category, type CharacterSet, type Flags, type Literal, type SetMember } from './syntax.js';

const CONTROLS: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

const CURES: Readonly<Record<string, string>> = {
  p: 'Write [^\\W\\d_] for any letter, or list the characters in [...].',
  P: 'Write [\\W\\d_] for anything but a letter, or list the characters in [^...].',
  k: 'Write (?P=name) to match a named group again.',
  N: 'Write the character itself, or its code as \\u2014.',
  x: 'Give it two hex digits, as in \\xe9.',
  u: 'Give it four hex digits, as in \\u00e9.',
  U: 'Give it eight hex digits, up to \\U0010ffff.',
};

const literal = (text: string): Literal => ({ kind: 'literal', text });

/** Reads what follows a backslash, once anchors and references are ruled out. */
export function parseEscape(reader: PatternReader): Exclude<SetMember, { kind: 'range' }> {
  const hex = reader.take(/x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}/y);
  if (hex) return literal(String.fromCodePoint(Number.parseInt(hex[0].slice(1), 16)));
  const octal = reader.take(/[0-3][0-7]{2}|[0-7]{1,2}(?![0-7])/y);
  if (octal) return literal(String.fromCodePoint(Number.parseInt(octal[0], 8)));

  const character = reader.next();
  if (character === '') throw badPattern('ends in a lone backslash. Remove it, or write \\\\ to match one.');
  if ('dDsSwW'.includes(character)) return { kind: 'category', category: character as Category };
  if (/[^a-zA-Z\d]/.test(character)) return literal(character);
  const control = CONTROLS[character];
  if (control) return literal(control);
  const cure = CURES[character] ?? 'Remove the backslash, or write \\\\ to match one.';
  throw badPattern(`has an escape that cannot be read here, \\${character}. ${cure}`);
}

/** Whether `next` is an accent, or part of a syllable, that belongs to `previous`. */
export function composes(previous: string, next: string): boolean {
  return next >= '\u0300' && (previous + next).normalize() !== previous.normalize() + next.normalize();
}

/** Reads what follows an opening square bracket. */
export function parseSet(reader: PatternReader, flags: Flags): CharacterSet {
  const opened = reader.at;
  const negated = reader.skip('^');
  const members: SetMember[] = [];
  while (members.length === 0 || !reader.skip(']')) {
    if (reader.done) throw badPattern(`never closes the [ at character ${opened}. Add ], or write \\[ to match one.`);
    const member = parseMember(reader);
    members.push(reader.take(/-(?!\]|$)/y) ? toRange(member, parseMember(reader), reader.at) : member);
  }
  return { kind: 'set', members, negated, flags };
}

function parseMember(reader: PatternReader): SetMember {
  const posix = reader.take(/\[:[a-z]{4,6}:\]/y);
  if (posix) throw badPattern(`has the POSIX class ${posix[0]}. Write \\d, \\w, \\s or a range such as a-z.`);
  if (reader.skip('\\')) return parseEscape(reader);
  let text = reader.next();
  for (;;) {
    const before = reader.at;
    const next = reader.next();
    if (!composes(text, next)) {
      reader.at = before;
      return literal(text);
    }
    text = (text + next).normalize();
  }
}

function toRange(from: SetMember, to: SetMember, at: number): SetMember {
  if (from.kind === 'literal' && to.kind === 'literal' && toCode(from.text) <= toCode(to.text)) {
    return { kind: 'range', from: from.text, to: to.text };
  }
  throw badPattern(`has a bad range at character ${at}. Put the lower character first, or write \\- to match a dash.`);
}
