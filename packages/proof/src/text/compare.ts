import { indent, oneLine, paragraphs } from '@hotato/base';
import type { Result } from '@hotato/core';
import { explainScore, listWarnings } from '@hotato/render';
import type { Compared } from '../compare.js';
import type { Change } from '../pair.js';
import { describeMovements, describeTrade, wordOf } from './words.js';

const MEANINGS: Partial<Record<Change, string>> = {
  fixed: 'It failed before, and passes now.',
  still_pass: 'It passed before, and passes now.',
  regressed: 'It passed before, and fails now.',
  improved: 'It still fails, but by less.',
  worse: 'It still fails, and by more.',
  unchanged: 'It fails as it did before.',
  not_scorable: 'One take has no verdict, so the two cannot be compared.',
};

export function renderCompared({ change, pair, before, after, trade, warnings }: Compared): string {
  const side = (title: string, { id, score, timeline }: Result): string =>
    `${title}: ${oneLine(id)}\n${indent(explainScore(score, timeline))}`;
  // Advice on the earlier take is out of date.
  const earlier = before.score.status === 'fail' ? { ...before, score: { ...before.score, advice: null } } : before;
  const lost = trade?.lost[0]?.after;
  return paragraphs(
    side('Before', earlier),
    side('After', after),
    lost && `Elsewhere in the later take:\n${indent(paragraphs(lost.reasons.join(' '), lost.timeline))}`,
    describeMovements(pair).join('\n'),
    listWarnings(warnings).join('\n'),
    `hotato compare: ${wordOf(change).toUpperCase()}. ${trade ? describeTrade(trade) : MEANINGS[change]}`,
  );
}
