import { escapeCode, toCode, writeRanges } from './alphabet.js';
import type { Category, CharacterSet, Flags, SetMember } from './syntax.js';

/** What an expression is being written for. */
export interface PatternTarget {
  /** Every letter and digit of the text is among these characters. */
  readonly alphabet: string;
  /** The alphabet's share of \w and of \d, written for the inside of a class. */
  readonly w: string;
  readonly d: string;
  /** The expression will have the `i` flag. Otherwise both cases are written out wherever case is ignored. */
  readonly ignoresCase: boolean;
}

/** Characters that a reader takes for one another, and that keyboards, editors and models swap unasked. */
const LOOKALIKES = ["'‘’‚‛ʼ′＇", '"“”„‟″＂', ' \u00a0\u2007\u2009\u202f', '-\u2010\u2011'];
/** Python takes all four for one letter when it ignores case. */
const LETTERS_I = 'iIİı';
const SPACES = '\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000';

const escapeText = (text: string): string => text.replace(/\W/gu, (character) => escapeCode(toCode(character)));

export function createTarget(alphabet: string, ignoresCase: boolean): PatternTarget {
  return { alphabet, ignoresCase, w: writeRanges(alphabet, /[\p{L}\p{N}_]/gu), d: writeRanges(alphabet, /\p{Nd}/gu) };
}

function writeCategory(category: Lowercase<Category>, flags: Flags, target: PatternTarget): string {
  if (category === 's') return flags.ascii ? '\\t-\\r ' : SPACES;
  return flags.ascii ? `\\${category}` : target[category];
}

function writeMember(member: SetMember): string {
  if (member.kind === 'category') return '';
  if (member.kind === 'range') return `${escapeText(member.from)}-${escapeText(member.to)}`;
  const text = member.text + member.text.normalize();
  return escapeText(LOOKALIKES.find((alike) => alike.includes(member.text)) ?? text);
}

function writeOtherCases(listed: string, flags: Flags, target: PatternTarget): string {
  if (!flags.ignoreCase || listed === '') return '';
  const asListed = new RegExp(`[${listed}]`, 'gu');
  if (flags.ascii) {
    const letters = (target.alphabet.match(asListed) ?? []).join('').replace(/[^a-zA-Z]/g, '');
    return letters.toLowerCase() + letters.toUpperCase();
  }
  const dotted = asListed.test(LETTERS_I) ? LETTERS_I : '';
  return target.ignoresCase ? dotted : dotted + writeRanges(target.alphabet, new RegExp(asListed, 'giu'));
}

export function writeSet({ members, negated, flags }: CharacterSet, target: PatternTarget): string {
  const listed = members.map(writeMember).join('');
  let included = listed + writeOtherCases(listed, flags, target);
  // A class cannot hold the complement of a union, such as \W, so each one becomes an alternative.
  const complements: string[] = [];
  for (const member of members) {
    if (member.kind !== 'category') continue;
    const positive = member.category.toLowerCase() as Lowercase<Category>;
    if (positive === member.category) included += writeCategory(positive, flags, target);
    else complements.push(`[^${writeCategory(positive, flags, target)}]`);
  }
  if (complements.length === 0) return `[${negated ? '^' : ''}${included}]`;
  if (!negated && included === '' && complements.length === 1) return complements.join('');
  // As a lookahead, so that alternatives which overlap leave nothing to backtrack into.
  return `(?:(?${negated ? '!' : '='}[${included}]|${complements.join('|')})[\\s\\S])`;
}

export function writeLiteral(text: string, flags: Flags, target: PatternTarget): string {
  const write = (character: string): string =>
    writeSet({ kind: 'set', members: [{ kind: 'literal', text: character }], negated: false, flags }, target);
  return [...text.normalize()].map(write).join('');
}
