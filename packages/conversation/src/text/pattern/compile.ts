import type { Match } from '../match.js';
import { composed, INVISIBLE, plainText, visible } from '../plain-text.js';
import { guarded } from './guard.js';
import { parsePattern } from './parse.js';
import { refuseDifferences } from './refuse-differences.js';
import { badPattern, type Node, someNode } from './syntax.js';
import { translate } from './translate.js';

const MAX_LENGTH = 20_000;
const MAX_CACHED = 500;
const BEYOND_ASCII_AND_PUNCTUATION = /[^ -~\t\r\n\u00a0\u2000-\u206f]/;

/** Each call has one time limit, so hand over all the texts at once. */
export interface Pattern {
  /** The first match in each text. */
  search(texts: readonly string[]): (Match | null)[];
  /** Every match in each text. */
  searchAll(texts: readonly string[]): Match[][];
}

const cache = new Map<string, Pattern>();

/** Compiles a pattern written for Python's `re`. It ignores case unless told otherwise. */
export function compilePattern(source: string, options: { caseSensitive?: boolean } = {}): Pattern {
  const ignoreCase = !options.caseSensitive;
  const key = `${ignoreCase} ${source}`;
  let pattern = cache.get(key);
  if (!pattern) {
    const tree = parsePattern(asMeant(source), ignoreCase);
    refuseDifferences(tree);
    pattern = patternOf(tree);
    if (cache.size >= MAX_CACHED) cache.clear();
    cache.set(key, pattern);
  }
  return pattern;
}

/** Deals with slips that leave a valid pattern which never matches, so that a check for absence would always pass. */
function asMeant(written: string): string {
  if (written.length > MAX_LENGTH) {
    throw badPattern(`is longer than ${MAX_LENGTH} characters. Split it into several checks.`);
  }
  // A YAML block, | or >, ends in a line break that nobody means to match.
  const source = written.replace(INVISIBLE, '').replace(/(?<![\\\r\n])[\r\n]+$/, '');
  if (source === '') throw badPattern('is empty, so it would match anything. Write the words to look for.');
  if (source.includes('\b')) {
    throw badPattern(
      'has a backspace character, which is what \\b means in double quotes. In YAML, put the pattern in single quotes; in JSON or JavaScript, write \\\\b.',
    );
  }
  if (/^\/.+\/[dgimsuvxy]*$/s.test(source)) {
    throw badPattern(
      'is in the JavaScript form /.../i. Write only what is between the slashes, with any flags first, as in (?s). To match a first slash, write \\/.',
    );
  }
  return source;
}

function namesInvisible(node: Node): boolean {
  const members = node.kind === 'set' ? node.members : [node];
  return members.some((member) => {
    const named = member.kind === 'range' ? member.from : member.kind === 'literal' ? member.text : '';
    return named.search(INVISIBLE) >= 0;
  });
}

function patternOf(tree: Node): Pattern {
  const rewrite = someNode(tree, namesInvisible) ? composed : visible;
  const forAscii = translate(tree, true);
  let forUnicode: RegExp | undefined;

  function matchesIn(given: string, limit: number): Match[] {
    const { text, locate } = plainText(given, rewrite);
    let expression = forAscii;
    if (BEYOND_ASCII_AND_PUNCTUATION.test(text)) expression = forUnicode ??= translate(tree, false);
    const matches: Match[] = [];
    expression.lastIndex = 0;
    while (matches.length < limit) {
      const found = expression.exec(text);
      if (!found) break;
      const start = found.index;
      // The engine tries assertions between the halves of a surrogate pair too.
      if (!isPairAt(text, start - 1)) matches.push(locate({ start, end: expression.lastIndex }));
      if (found[0] === '') expression.lastIndex += isPairAt(text, start) ? 2 : 1;
    }
    return matches;
  }

  return {
    search: (texts) => guarded(tree, texts, () => texts.map((text) => matchesIn(text, 1)[0] ?? null)),
    searchAll: (texts) => guarded(tree, texts, () => texts.map((text) => matchesIn(text, Infinity))),
  };
}

const isPairAt = (text: string, at: number): boolean => (text.codePointAt(at) ?? 0) > 0xffff;
