const levenshtein = (): typeof import('fastest-levenshtein') => require('fastest-levenshtein');

/** The choice that `given` is a misspelling of. */
export function nearestTo(given: string, choices: readonly string[]): string | undefined {
  if (choices.length === 0) return undefined;
  const { closest, distance } = levenshtein();
  const nearest = closest(given, choices);
  return distance(given.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, given.length / 3) ? nearest : undefined;
}

/** Whether `given` is a part of a choice, or within two letters of one. */
export function isMisspeltChoice(given: string, choices: readonly string[]): boolean {
  const lower = given.toLowerCase();
  return choices.some((choice) => choice.includes(lower) || levenshtein().distance(lower, choice) <= 2);
}

/** The end of a message about a wrong name: the nearest right one, or else all of them. */
export function suggest(given: string, choices: readonly string[], otherwise?: string): string {
  if (choices.length === 0) return otherwise ?? 'Remove it.';
  const longer = given.length >= 3 ? choices.filter((choice) => choice.includes(given)) : [];
  const meant = longer.length === 1 ? longer[0] : nearestTo(given, choices);
  return meant ? `Did you mean "${meant}"?` : (otherwise ?? `Use one of: ${choices.join(', ')}.`);
}

/** How alike two texts are, from 0 to 1. */
export const measureLikeness = (one: string, other: string): number =>
  1 - levenshtein().distance(one, other) / Math.max(1, one.length, other.length);
