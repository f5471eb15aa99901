import { indent, oneLine, paragraphs, tally } from '@hotato/base';
import { FUNNEL, isFunnel, type Result } from '@hotato/core';
import { describeTakes, describeVerdict, type Finding, hasReason, selectDetails } from '@hotato/findings';
import { STATUS_WORDS } from '../names.js';
import { explainScore, listNotes } from './score.js';

export const SCORE_WORDS = { pass: 'PASS', fail: 'FAIL', 'not-scorable': 'NOT SCORABLE' } as const;

const BUNDLED = 'These are bundled calls: they show that hotato works here, and say nothing about your agent.';

export const selectResults = (findings: readonly Finding[]): Result[] =>
  selectDetails(findings, 'timing').map(({ result }) => result);

export const restsOn = (findings: readonly Finding[], kind: Finding['evidence']['kind']): boolean =>
  findings.some(({ evidence }) => evidence.kind === kind);

/** Whether the failures pull one threshold both ways. */
export const pullsBothWays = (findings: readonly Finding[]): boolean =>
  isFunnel(findings.flatMap(({ advice }) => (typeof advice === 'object' ? advice : [])));

/** `suite` is undefined for a single call. */
export function renderRun(findings: readonly Finding[], suite?: string): string {
  const results = selectResults(findings);
  const isWeak = (index: number): boolean => hasReason(findings[index], 'weak-evidence');
  if (suite === undefined)
    return paragraphs(
      ...results.map((result, at) => renderResult(result, isWeak(at) ? STATUS_WORDS.inconclusive : undefined)),
    );
  const passes = results.flatMap((result, at) => {
    const { id, score } = result;
    if (score.status !== 'pass') return [];
    const word = STATUS_WORDS[isWeak(at) ? 'inconclusive' : 'pass'];
    return [
      `${word} ${oneLine(id)}: ${describeVerdict(score)}`,
      indent(describeReplay(result)),
      indent(listNotes(score)),
    ];
  });
  const { pass, fail } = tally(findings).counts;
  const notice = restsOn(findings, 'live') ? LIVE : restsOn(findings, 'bundled') && BUNDLED;
  return paragraphs(
    passes.filter(Boolean).join('\n'),
    ...results.filter(({ score }) => !score.passed).map((result) => renderResult(result)),
    pullsBothWays(findings) && FUNNEL.reason,
    `hotato suite ${oneLine(suite)}: ${pass} passed, ${fail} failed${countUndecided(findings)}${notice ? `\n${notice}` : ''}`,
  );
}

/** What follows the passes and failures in a line of totals. */
export function countUndecided(findings: readonly Finding[]): string {
  const weak = findings.filter((finding) => hasReason(finding, 'weak-evidence')).length;
  const unscored = tally(findings).counts.inconclusive - weak;
  return `${unscored > 0 ? `, ${unscored} not scorable` : ''}${weak > 0 ? `, ${weak} with no verdict` : ''}`;
}

export function renderResult(result: Result, word: string = SCORE_WORDS[result.score.status]): string {
  const { id, score, timeline } = result;
  return `${word} ${oneLine(id)}\n${indent(paragraphs(explainScore(score, timeline), describeReplay(result)))}`;
}

export const LIVE = 'These are live calls to your agent as it is now.';

/** How the takes went, and where to hear the one that is shown. Empty for a stored recording. */
export function describeReplay({ replayed, score }: Result): string {
  if (!replayed) return '';
  const { summary, takes } = replayed;
  const recording = !score.passed && takes[summary.deciding]?.recording;
  return [takes.length > 1 && describeTakes(summary), recording && `Listen: ${oneLine(recording)}`]
    .filter(Boolean)
    .join('\n');
}
