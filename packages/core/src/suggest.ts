/** The end of a message about a wrong name: the nearest right one, or else all of them. */
export function suggest(given: string, choices: readonly string[]): string {
  if (choices.length === 0) return 'Remove it.';
  const { closest, distance }: typeof import('fastest-levenshtein') = require('fastest-levenshtein');
  const nearest = closest(given, choices);
  const isNear = distance(given.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, given.length / 3);
  return isNear ? `Did you mean "${nearest}"?` : `Use one of: ${choices.join(', ')}.`;
}
