/** A word or a number in its canonical form. */
export interface SpokenToken {
  readonly text: string;
  /** The first and the last of the source words that it stands for. */
  readonly from: number;
  readonly to: number;
}

/** Gives the tokens that take the place of those matched, with spaces between them, or undefined to leave them. */
type Replace = (...groups: string[]) => string | undefined;

export type Rule = (tokens: readonly SpokenToken[]) => readonly SpokenToken[];

/** A rule whose pattern matches whole tokens, in the text that they make with a space between each two. */
export function rule(pattern: string, replace: Replace): Rule {
  const expression = new RegExp(`(?<![^ ])(?:${pattern})(?![^ ])`, 'gu');
  return (tokens) => {
    const line = tokens.map(({ text }) => text).join(' ');
    const rewritten: SpokenToken[] = [];
    let [next, offset] = [0, 0];
    const takeUntil = (end: number): SpokenToken[] => {
      const first = next;
      while (offset < end) offset += (tokens[next++] as SpokenToken).text.length + 1;
      return tokens.slice(first, next);
    };
    for (const match of line.matchAll(expression)) {
      const replacement = replace(...match.slice(1).map((group) => group ?? ''));
      if (replacement === undefined) continue;
      for (const token of takeUntil(match.index)) rewritten.push(token);
      const matched = takeUntil(match.index + match[0].length);
      const [from, to] = [(matched[0] as SpokenToken).from, (matched.at(-1) as SpokenToken).to];
      for (const text of replacement.split(' ')) if (text !== '') rewritten.push({ text, from, to });
    }
    return next === 0 ? tokens : rewritten.concat(tokens.slice(next));
  };
}

export const applyRules = (tokens: readonly SpokenToken[], rules: readonly Rule[]): readonly SpokenToken[] =>
  rules.reduce((rewritten, apply) => apply(rewritten), tokens);
