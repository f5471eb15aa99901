import { indent, oneLine, paragraphs, table } from '@hotato/base';
import { listWarnings } from '@hotato/render';
import { CHANGES, type Pair, statusOf } from '../pair.js';
import type { Verified } from '../verify.js';
import { describeMovements, describeTrade, explainStandIns, STATUS_WORDS, wordOf } from './words.js';

const DRAWN = 3;

export function renderVerified({ before, after, pairs, counts, trade, doubt, warnings, status }: Verified): string {
  const passes = pairs.filter((pair) => statusOf(pair) === 'pass');
  const tally = CHANGES.flatMap((change) => (counts[change] > 0 ? `${counts[change]} ${wordOf(change)}` : []));
  return paragraphs(
    table([
      ['Before:', before.path, before.holds],
      ['After:', after.path, after.holds],
    ]).join('\n'),
    table(passes.map((pair) => [wordOf(pair.change).toUpperCase(), pair.id, describeMovements(pair)[0] ?? ''])).join(
      '\n',
    ),
    ...pairs.filter((pair) => statusOf(pair) !== 'pass').map((pair, at) => explainPair(pair, at < DRAWN, !trade)),
    listWarnings(warnings).join('\n'),
    explainStandIns(after.trials.map(({ evidence }) => evidence)),
    trade && describeTrade(trade),
    doubt,
    status === 'pass' && counts.fixed === 0 && 'Nothing failed before, so this shows no fix, only that nothing broke.',
    `hotato verify: ${STATUS_WORDS[status]}. ${tally.join(', ')}`,
  );
}

function explainPair(pair: Pair, isDrawn: boolean, isAdvised: boolean): string {
  const failed = pair.after?.status === 'fail' ? pair.after : undefined;
  const lines = [...(pair.doubt ? [pair.doubt] : describeMovements(pair)), ...(failed?.reasons ?? [])].map(oneLine);
  const picture = isDrawn && failed?.timeline?.split('\n').map(oneLine).join('\n');
  const advice = isDrawn && isAdvised && failed?.advice && oneLine(failed.advice);
  return `${wordOf(pair.change).toUpperCase()} ${oneLine(pair.id)}\n${indent(paragraphs(lines.join('\n'), picture, advice))}`;
}
