import { join } from 'node:path';
import type { AssertionStatus } from '@hotato/conversation';
import { type BenchRow, shareRow } from '../measure.js';
import { judgeRealPhrases } from './real-phrases.js';
import { judgeSpokenValues } from './spoken-values.js';
import type { Verdicts } from './verdicts.js';

/** The thresholds were chosen on another. */
const SEED = 1;

const are = (statuses: readonly AssertionStatus[], wanted: AssertionStatus): boolean[] =>
  statuses.map((status) => status === wanted);

export async function saidAccuracy(): Promise<BenchRow[]> {
  const { right, wrong } = await judgeSpokenValues(SEED, 200, ['rms', 'slt', 'awb']);
  return [
    shareRow('`toHaveSaid` with the right value passes', are(right, 'PASS'), 'at least', 90),
    shareRow('With the right value, it fails', are(right, 'FAIL'), 'at most', 2),
    shareRow('With one digit wrong, it passes', are(wrong, 'PASS'), 'at most', 0.5),
    shareRow('With one digit wrong, it fails', are(wrong, 'FAIL'), 'at least', 75),
  ];
}

function toRow(speech: string, { right, wrong }: Verdicts): string {
  const count = (statuses: readonly AssertionStatus[]): string =>
    (['PASS', 'INCONCLUSIVE', 'FAIL'] as const)
      .map((status) => are(statuses, status).filter(Boolean).length)
      .join(' / ');
  return `| ${speech} | ${count(right)} | ${count(wrong)} |`;
}

/** Voices on which nothing was tuned. One needs espeak-ng, and `data` holds recordings that are not in the repository. */
export async function saidTable(data: string | undefined): Promise<string> {
  return [
    '| Speech | Said: pass / no verdict / fail | Not said: pass / no verdict / fail |',
    '| --- | --- | --- |',
    toRow('40 values, in the voice `kal16`', await judgeSpokenValues(SEED + 1, 40, ['kal16'])),
    toRow('40 values, by espeak-ng', await judgeSpokenValues(SEED + 2, 40, ['espeak-ng'])),
    ...(data ? [toRow('Phrases of telephone calls', await judgeRealPhrases(join(data, 'bank-calls'), SEED))] : []),
  ].join('\n');
}
