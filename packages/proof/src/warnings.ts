import type { Pair } from './pair.js';

const NAMED = 3;

const WARNINGS: readonly (readonly [applies: (pair: Pair) => unknown, text: string])[] = [
  [({ isSame }) => isSame, 'Both sides are the same evidence, which says nothing about the change'],
  [
    ({ change, before, after }) => change === 'fixed' && (after?.moments ?? Infinity) < (before?.moments ?? 0),
    'The later take has fewer moments, so check that it repeats the one that failed',
  ],
  [
    ({ after }) => after?.isGuessed && after.label?.expect === 'hold',
    'A short sound is taken for "mhm". If it was "stop", give it a label with --scenarios',
  ],
];

/** What the verdicts on these pairs may hide. */
export function warningsOf(pairs: readonly Pair[]): string[] {
  return WARNINGS.flatMap(([applies, text]) => {
    const ids = pairs.filter(applies).map(({ id }) => id);
    const more = ids.length > NAMED ? ` and ${ids.length - NAMED} more` : '';
    return ids.length > 0 ? `${text}: ${ids.slice(0, NAMED).join(', ')}${more}.` : [];
  });
}
