import { seconds } from '@hotato/base';
import { EVIDENCE, type Evidence, TIME_NAMES } from '@hotato/results';
import type { Change, Pair } from '../pair.js';
import type { Trade } from '../trade.js';

export const STATUS_WORDS = { pass: 'PASS', fail: 'FAIL', inconclusive: 'NO VERDICT' } as const;

export const wordOf = (change: Change): string => change.replace('_', ' ');

/** Such as "Time to yield: never → 0.31 s". */
export function describeMovements({ before, after }: Pair): string[] {
  const time = (value: number | null): string => (value === null ? 'never' : seconds(value));
  return (after?.measurements ?? []).flatMap(({ name, value, bound }) => {
    const earlier = before?.measurements.find((each) => each.name === name);
    if (!earlier || (value === earlier.value && !value)) return [];
    const title = after?.label?.expect === 'hold' ? 'Stopped after' : TIME_NAMES[name];
    return `${title}: ${time(earlier.value)} → ${time(value)}${bound === null ? '' : ` (allowed: ${seconds(bound)})`}`;
  });
}

export function describeTrade({ gained }: Trade): string {
  const [cured, caused] =
    gained === 'yield' ? ['a missed interruption', 'a false stop'] : ['a false stop', 'a missed interruption'];
  return `This change trades ${cured} for ${caused}, which is no fix. Try a setting between the two. If none passes both, the agent needs something that tells "mhm" from "stop".`;
}

export const explainEvidence = (kinds: readonly Evidence[]): string =>
  [...new Set(kinds)]
    .map((kind) => EVIDENCE[kind].meaning)
    .filter(Boolean)
    .join('\n');

/** Evidence that no agent of the user's had a part in. */
export const explainStandIns = (kinds: readonly Evidence[]): string =>
  explainEvidence(kinds.filter((kind) => kind === 'mock' || kind === 'bundled'));
