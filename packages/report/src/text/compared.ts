import { indent, oneLine, paragraphs } from '@hotato/base';
import type { Result } from '@hotato/core';
import { describeReason, type Finding, hasReason } from '@hotato/findings';
import { type Change, type ComparedTakes, describeTrade, type Pair, warnOfPairs } from '@hotato/findings/compare';
import { describeComparison, selectSlower, selectTermChanges } from '../changes.js';
import { nameChange, STATUS_WORDS } from '../names.js';
import { describeBothTimes } from '../times.js';
import { selectResults } from './run.js';
import { drawSketch, explainScore, listWarnings } from './score.js';

const MEANINGS: Partial<Record<Change, string>> = {
  fixed: 'It failed before, and passes now.',
  still_pass: 'It passed before, and passes now.',
  regressed: 'It passed before, and fails now.',
  improved: 'It still fails, but by less.',
  worse: 'It still fails, and by more.',
  unchanged: 'It fails as it did before.',
};

export function renderCompared({ change, pair, trade, findings }: ComparedTakes): string {
  const [before, after] = selectResults([pair.before, pair.after] as Finding[]) as [Result, Result];
  const side = (title: string, { id, score, timeline }: Result): string =>
    `${title}: ${oneLine(id)}\n${indent(explainScore(score, timeline))}`;
  // Advice on the earlier take is out of date.
  const earlier = before.score.status === 'fail' ? { ...before, score: { ...before.score, advice: null } } : before;
  const lost = trade?.lost[0]?.after;
  const doubt = pair.termChanges[0] ? pair.doubt : 'One take has no verdict, so the two cannot be compared.';
  const word = hasReason(findings[0], 'weak-evidence') ? STATUS_WORDS.inconclusive : nameChange(change).toUpperCase();
  return paragraphs(
    side('Before', earlier),
    side('After', after),
    lost &&
      `Elsewhere in the later take:\n${indent(paragraphs(lost.reasons.map(describeReason).join(' '), drawSketch(lost)))}`,
    describeBothTimes(pair).join('\n'),
    listWarnings(warnOfPairs([pair])).join('\n'),
    `hotato compare: ${word}. ${trade ? describeTrade(trade) : (MEANINGS[change] ?? doubt)}`,
  );
}

/** What `--base` adds to a command's text. */
export function renderComparison(pairs: readonly Pair[]): string {
  const changed = selectTermChanges(pairs).map(
    ({ finding, kind, text }) => `${kind.toUpperCase()} ${finding.subject.id}: ${text}`,
  );
  const slower = selectSlower(pairs).map(
    (pair) => `SLOWER ${pair.after?.subject.id}: ${describeBothTimes(pair).join('. ')}`,
  );
  return [
    `Against the base: ${describeComparison(pairs)}.`,
    ...[...changed, ...slower].map((line) => indent(oneLine(line))),
  ].join('\n');
}
