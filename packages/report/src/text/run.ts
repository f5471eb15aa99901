import { FUNNEL, type Result, type Run } from '@hotato/core';
import { indent, oneLine, paragraphs } from './plain.js';
import { explainScore, headlineOf, listNotes } from './score.js';

const WORDS = { pass: 'PASS', fail: 'FAIL', 'not-scorable': 'NOT SCORABLE' } as const;
const BUNDLED = 'These are bundled calls: they show that hotato works here, and say nothing about your agent.';

export function renderRun({ suite, results, counts, isFunnel }: Run): string {
  if (!suite) return paragraphs(...results.map(renderInFull));
  const passes = results.flatMap(({ id, score }) =>
    score.status === 'pass' ? [`PASS ${oneLine(id)}: ${headlineOf(score)}`, indent(listNotes(score))] : [],
  );
  const unscored = counts['not-scorable'] > 0 ? `, ${counts['not-scorable']} not scorable` : '';
  return paragraphs(
    passes.filter(Boolean).join('\n'),
    ...results.filter(({ score }) => !score.passed).map(renderInFull),
    isFunnel && FUNNEL.reason,
    `hotato suite ${oneLine(suite.name)}: ${counts.pass} passed, ${counts.fail} failed${unscored}${suite.isBundled ? `\n${BUNDLED}` : ''}`,
  );
}

function renderInFull({ id, score, timeline }: Result): string {
  return `${WORDS[score.status]} ${oneLine(id)}\n${indent(explainScore(score, timeline))}`;
}
