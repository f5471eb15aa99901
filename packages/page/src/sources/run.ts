import { FUNNEL, type Result, type Run, type Score, type Transcript } from '@hotato/core';
import { listNotes, remarksOn } from '@hotato/render';
import { type Check, checksOfRun } from '@hotato/results';
import type { Card, Line, Page } from '../page.js';
import { type CheckOptions, pageOfChecks } from './checks.js';
import { linesOf, momentsOfScore } from './moments.js';
import { loadingOf, testOfLabel } from './test-code.js';

export interface RunOptions extends CheckOptions {
  /** Of a single call, in place of its own. */
  readonly transcript?: Transcript;
}

export function pageOfRun(run: Run, options: RunOptions = {}): Page {
  const { suite, results, stack, isFunnel, isLive } = run;
  const transcript = suite ? undefined : linesOf({ transcript: options.transcript ?? results[0]?.transcript });
  return pageOfChecks(checksOfRun(run), {
    kind: suite ? 'Suite' : 'Call',
    subject: suite?.name ?? results[0]?.id ?? '',
    notes: isFunnel ? [FUNNEL.reason] : [],
    base: options.base,
    transcript,
    detailOf(check, index) {
      const result = results[index] as Result;
      const loading = !isLive && result.audio && loadingOf(result.audio, stack);
      const snippets = loading ? [testOfLabel(loading, result.score.label)] : [];
      return { ...detailOfResult(check, result, transcript ?? linesOf(result)), snippets };
    },
  });
}

export function detailOfResult(
  check: Check,
  { score, audio, timeline }: Result,
  transcript?: readonly Line[],
): Partial<Card> {
  return {
    sentences: [...check.reasons, ...notesOnScore(score)],
    moments: audio && timeline ? momentsOfScore({ audio, timeline, transcript }, score) : [],
  };
}

export function notesOnScore(score: Score): string[] {
  const failed = score.moments.filter(({ passed }) => !passed).length;
  return [
    ...(score.status === 'not-scorable' ? [] : remarksOn(score.moment)),
    ...(score.moments.length > 1 ? [`${failed} of the ${score.moments.length} moments judged failed.`] : []),
    ...listNotes(score).split('\n').filter(Boolean),
  ];
}
