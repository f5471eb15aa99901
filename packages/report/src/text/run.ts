import { indent, oneLine, paragraphs, tally } from '@hotato/base';
import { FUNNEL, isFunnel, type Result } from '@hotato/core';
import { describeVerdict, type Finding, selectDetails } from '@hotato/findings';
import { describeReplay, LIVE } from './replayed.js';
import { explainScore, listNotes } from './score.js';

export const WORDS = { pass: 'PASS', fail: 'FAIL', 'not-scorable': 'NOT SCORABLE' } as const;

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
  if (suite === undefined) return paragraphs(...results.map(renderResult));
  const passes = results.flatMap((result) => {
    const { id, score } = result;
    if (score.status !== 'pass') return [];
    return [`PASS ${oneLine(id)}: ${describeVerdict(score)}`, indent(describeReplay(result)), indent(listNotes(score))];
  });
  const { pass, fail, inconclusive } = tally(findings).counts;
  const notice = restsOn(findings, 'live') ? LIVE : restsOn(findings, 'bundled') && BUNDLED;
  const unscored = inconclusive > 0 ? `, ${inconclusive} not scorable` : '';
  return paragraphs(
    passes.filter(Boolean).join('\n'),
    ...results.filter(({ score }) => !score.passed).map(renderResult),
    pullsBothWays(findings) && FUNNEL.reason,
    `hotato suite ${oneLine(suite)}: ${pass} passed, ${fail} failed${unscored}${notice ? `\n${notice}` : ''}`,
  );
}

export function renderResult(result: Result): string {
  const { id, score, timeline } = result;
  return `${WORDS[score.status]} ${oneLine(id)}\n${indent(paragraphs(explainScore(score, timeline), describeReplay(result)))}`;
}
