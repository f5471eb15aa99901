import { indent, oneLine, paragraphs } from '@hotato/base';
import { FUNNEL, type Result, type Run } from '@hotato/core';
import { describeTakes, LIVE } from './replayed.js';
import { explainScore, headlineOf, listNotes } from './score.js';

export const WORDS = { pass: 'PASS', fail: 'FAIL', 'not-scorable': 'NOT SCORABLE' } as const;
const BUNDLED = 'These are bundled calls: they show that hotato works here, and say nothing about your agent.';

export function renderRun({ suite, results, counts, isFunnel, isLive }: Run): string {
  if (!suite) return paragraphs(...results.map(renderInFull));
  const passes = results.flatMap((result) => {
    const { id, score } = result;
    if (score.status !== 'pass') return [];
    return [`PASS ${oneLine(id)}: ${headlineOf(score)}`, indent(describeTakes(result)), indent(listNotes(score))];
  });
  const notice = isLive ? LIVE : suite.isBundled && BUNDLED;
  const unscored = counts['not-scorable'] > 0 ? `, ${counts['not-scorable']} not scorable` : '';
  return paragraphs(
    passes.filter(Boolean).join('\n'),
    ...results.filter(({ score }) => !score.passed).map(renderInFull),
    isFunnel && FUNNEL.reason,
    `hotato suite ${oneLine(suite.name)}: ${counts.pass} passed, ${counts.fail} failed${unscored}${notice ? `\n${notice}` : ''}`,
  );
}

function renderInFull(result: Result): string {
  const { id, score, timeline } = result;
  return `${WORDS[score.status]} ${oneLine(id)}\n${indent(paragraphs(explainScore(score, timeline), describeTakes(result)))}`;
}
