/** A set of the words in a list written with spaces. */
export const wordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** The words in such a list, as alternatives for a regular expression. */
export const anyOf = (list: string): string => `(?:${[...wordSet(list)].join('|')})`;
