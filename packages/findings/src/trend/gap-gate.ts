import { counted, type Status, seconds } from '@hotato/base';
import type { Figures, RunFigures } from './figures.js';

export interface Gate {
  readonly status: Status;
  readonly boundSec: number;
  readonly reason: string;
}

/** The p95 must be within the bound over all runs, and in the latest too: a long history would hide one slow run. */
export function checkResponseGap(runs: readonly RunFigures[], overall: Figures, boundSec: number): Gate {
  const latest = runs.at(-1) as RunFigures;
  const gate = (status: Gate['status'], reason: string): Gate => ({ status, boundSec, reason });
  const allowed = `(allowed: ${seconds(boundSec)})`;
  for (const [{ responseGap, neverAnswered }, where] of [
    [latest, `in the latest run, ${latest.name}`],
    [overall, `over ${counted(runs.length, 'run')}`],
  ] as const) {
    if (responseGap.p95 !== null && responseGap.p95 > boundSec)
      return gate('fail', `The response gap's p95 is ${seconds(responseGap.p95)} ${where} ${allowed}.`);
    if (neverAnswered > 0) return gate('fail', `${counted(neverAnswered, 'turn')} got no answer ${where}.`);
  }
  const unsure = runs.findLast(({ counts }) => counts.inconclusive > 0);
  if (unsure)
    return gate(
      'inconclusive',
      `${unsure.name} has ${counted(unsure.counts.inconclusive, 'check')} with no verdict, which may hide a slow answer. Run it again, or leave it out.`,
    );
  const [now, ever] = [latest.responseGap.p95, overall.responseGap.p95];
  if (now === null || ever === null)
    return gate(
      'inconclusive',
      `The latest run, ${latest.name}, timed no answer. Add a contract or fixture with the label respond, or a toRespondWithin().`,
    );
  return gate(
    'pass',
    `The response gap's p95 is ${seconds(ever)} over all runs, and ${seconds(now)} in the latest ${allowed}.`,
  );
}
