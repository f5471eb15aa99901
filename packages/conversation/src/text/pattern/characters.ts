import { codeOf } from './parse-characters.js';
import type { Category, CharacterSet, Flags, SetMember } from './syntax.js';

/** What an expression is being written for. */
export interface Target {
  /** The text has no letters or digits outside ASCII, so Unicode's tables, which are slow to compile, can stay out. */
  readonly asciiText: boolean;
  /** The expression will have the `i` flag. Otherwise both cases are written out wherever case is ignored. */
  readonly ignoresCase: boolean;
}

/** Characters that a reader takes for one another, and that keyboards, editors and models swap unasked. */
const LOOKALIKES = ["'‘’‚‛ʼ′＇", '"“”„‟″＂', ' \u00a0\u2007\u2009\u202f', '-\u2010\u2011'];
/** Python takes all four for one letter when it ignores case. */
const LETTERS_I = 'iIİı';
const SPACES = '\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000';
const LAST_CASED_CODE = 0x1e943;

const escaped = (text: string): string => text.replace(/\W/gu, (character) => `\\u{${codeOf(character).toString(16)}}`);

export function writeWordCharacter(flags: Flags, target: Target): string {
  return `[${writeCategory('w', flags, target)}]`;
}

function writeCategory(category: Category, flags: Flags, target: Target): string {
  if (category === 's') return flags.ascii ? '\\t-\\r ' : SPACES;
  if (flags.ascii || target.asciiText) return `\\${category}`;
  return category === 'd' ? '\\p{Nd}' : '\\p{L}\\p{N}_';
}

function writeMember(member: SetMember): string {
  if (member.kind === 'category') return '';
  if (member.kind === 'range') return `${escaped(member.from)}-${escaped(member.to)}`;
  const text = member.text + member.text.normalize();
  return escaped(LOOKALIKES.find((alike) => alike.includes(member.text)) ?? text);
}

let casedCharacters: string | undefined;

/** Every character that has another case. The engine's own folding then picks from them. */
function allCased(): string {
  casedCharacters ??= Array.from({ length: LAST_CASED_CODE + 1 }, (_, code) => String.fromCodePoint(code))
    .join('')
    .replace(/\P{Changes_When_Casemapped}/gu, '');
  return casedCharacters;
}

function otherCases(listed: string, flags: Flags, target: Target): string {
  if (!flags.ignoreCase || listed === '') return '';
  if (flags.ascii) {
    const letters = 'abcdefghijklmnopqrstuvwxyz';
    return (
      (letters + letters.toUpperCase())
        .match(new RegExp(`[${listed}]`, 'gu'))
        ?.map(bothCases)
        .join('') ?? ''
    );
  }
  const dotted = new RegExp(`[${listed}]`, 'u').test(LETTERS_I) ? LETTERS_I : '';
  if (target.ignoresCase) return dotted;
  return (
    dotted +
    (allCased()
      .match(new RegExp(`[${listed}]`, 'giu'))
      ?.join('') ?? '')
  );
}

const bothCases = (letter: string): string => letter.toLowerCase() + letter.toUpperCase();

export function writeSet({ members, negated, flags }: CharacterSet, target: Target): string {
  const listed = members.map(writeMember).join('');
  let included = listed + otherCases(listed, flags, target);
  // A class cannot hold the complement of a union, such as \W, so each one becomes an alternative.
  const complements: string[] = [];
  for (const member of members) {
    if (member.kind !== 'category') continue;
    const positive = member.category.toLowerCase() as Category;
    if (positive === member.category) included += writeCategory(positive, flags, target);
    else complements.push(`[^${writeCategory(positive, flags, target)}]`);
  }
  if (complements.length === 0) return `[${negated ? '^' : ''}${included}]`;
  if (!negated && included === '' && complements.length === 1) return complements.join('');
  // As a lookahead, so that alternatives which overlap leave nothing to backtrack into.
  return `(?:(?${negated ? '!' : '='}[${included}]|${complements.join('|')})[\\s\\S])`;
}

export function writeLiteral(text: string, flags: Flags, target: Target): string {
  const write = (character: string): string =>
    writeSet({ kind: 'set', members: [{ kind: 'literal', text: character }], negated: false, flags }, target);
  return [...text.normalize()].map(write).join('');
}
