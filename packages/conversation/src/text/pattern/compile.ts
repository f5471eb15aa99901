import { compose, dropInvisible, INVISIBLE, type Match, type PlainText, rewriteCharacters } from '../plain-text.js';
import { remember } from '../remember.js';
import { ASCII, buildAlphabet, listScriptBlocks } from './alphabet.js';
import { searchWithinLimit } from './guard.js';
import { type Literals, listLiterals } from './literals.js';
import { parsePattern } from './parse.js';
import { refuseDifferences } from './refuse-differences.js';
import { refuseImpossible, refuseUnspeakable } from './refuse-impossible.js';
import { badPattern, type Node, someNode } from './syntax.js';
import { translate } from './translate.js';

const MAX_LENGTH = 20_000;

/** A compiled pattern. Each search has one time limit, so give it all the texts at once. */
export interface Pattern {
  readonly literals?: Literals;
  readonly mindsCase: boolean;
  /** Whether it may match part of a word, which it is taken to do unless it has a `\b`. */
  readonly mayBeInWord: boolean;
  /** The first match in each text. */
  search(texts: readonly string[]): (Match | null)[];
  /** Every match in each text. After an empty match, the search goes on from the next character. */
  searchAll(texts: readonly string[]): Match[][];
}

const patterns = new Map<string, Pattern>();

/** Compiles a pattern written for Python's `re`. It ignores case unless told otherwise. */
export function compilePattern(
  source: string,
  options: { caseSensitive?: boolean; isForSpeech?: boolean } = {},
): Pattern {
  const ignoreCase = !options.caseSensitive;
  return remember(patterns, `${ignoreCase} ${options.isForSpeech} ${source}`, () => {
    const tree = parsePattern(tidySource(source), ignoreCase);
    refuseDifferences(tree);
    refuseStrayBar(tree);
    refuseImpossible(tree);
    if (options.isForSpeech) refuseUnspeakable(tree);
    return toPattern(tree);
  });
}

/** Mends or refuses slips of typing. They leave a pattern that never matches, so a check for absence would always pass. */
function tidySource(written: string): string {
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

function refuseStrayBar(tree: Node): void {
  if (tree.kind === 'choice' && tree.parts.some((part) => part.kind === 'sequence' && part.parts.length === 0))
    throw badPattern(
      'has a | with nothing on one side, so it would match anything. Remove it, or write \\| to match one.',
    );
}

function namesInvisible(node: Node): boolean {
  const members = node.kind === 'set' ? node.members : [node];
  return members.some((member) => {
    const named = member.kind === 'range' ? member.from : member.kind === 'literal' ? member.text : '';
    return named.search(INVISIBLE) >= 0;
  });
}

function toPattern(tree: Node): Pattern {
  const rewrite = someNode(tree, namesInvisible) ? compose : dropInvisible;
  const expressions = new Map([['', translate(tree, ASCII)]]);

  function find(given: readonly string[], limit: number): Match[][] {
    const plain = given.map((text) => rewriteCharacters(text, rewrite));
    const texts = plain.map(({ text }) => text);
    const blocks = listScriptBlocks(texts);
    const expression = remember(expressions, blocks.join(), () => translate(tree, buildAlphabet(blocks)));
    return searchWithinLimit(tree, texts, () => plain.map((text) => listMatches(text, expression, limit)));
  }

  return {
    literals: listLiterals(tree),
    mindsCase: someNode(tree, (node) => 'flags' in node && !node.flags.ignoreCase),
    mayBeInWord: !someNode(tree, (node) => node.kind === 'anchor' && node.anchor === 'b'),
    search: (texts) => find(texts, 1).map(([first]) => first ?? null),
    searchAll: (texts) => find(texts, Infinity),
  };
}

function listMatches({ text, locate }: PlainText, expression: RegExp, limit: number): Match[] {
  const isPairAt = (at: number): boolean => (text.codePointAt(at) ?? 0) > 0xffff;
  const matches: Match[] = [];
  expression.lastIndex = 0;
  while (matches.length < limit) {
    const found = expression.exec(text);
    if (!found) break;
    const start = found.index;
    // The engine tries assertions between the halves of a surrogate pair too.
    if (!isPairAt(start - 1)) matches.push(locate({ start, end: expression.lastIndex }));
    if (found[0] === '') expression.lastIndex += isPairAt(start) ? 2 : 1;
  }
  return matches;
}
