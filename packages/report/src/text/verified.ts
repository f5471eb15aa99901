import { indent, oneLine, paragraphs, table } from '@hotato/base';
import { spell } from '@hotato/findings';
import {
  CHANGES,
  type Change,
  describeTrade,
  findTrade,
  latestSide,
  type Pair,
  type Verified,
} from '@hotato/findings/compare';
import { explainStandIns, nameChange, STATUS_WORDS } from '../names.js';
import { describeBothTimes } from '../times.js';
import { drawSketch, explainAdvice, listWarnings } from './score.js';

const DRAWN = 3;

/** Where a side is, and what was found there. */
interface Side {
  readonly path: string;
  readonly holds: string;
}

export function renderVerified(
  { pairs, findings, doubt, warnings, status }: Verified,
  before: Side,
  after: Side,
): string {
  const trade = findTrade(pairs);
  const passes = pairs.filter((_, at) => findings[at]?.status === 'pass');
  const count = (wanted: Change): number => pairs.filter(({ change }) => change === wanted).length;
  const counts = CHANGES.flatMap((change) => (count(change) > 0 ? `${count(change)} ${nameChange(change)}` : []));
  return paragraphs(
    table([
      ['Before:', before.path, before.holds],
      ['After:', after.path, after.holds],
    ]).join('\n'),
    table(
      passes.map((pair) => [
        nameChange(pair.change).toUpperCase(),
        latestSide(pair).subject.id,
        describeBothTimes(pair)[0] ?? '',
      ]),
    ).join('\n'),
    ...pairs
      .filter((_, at) => findings[at]?.status !== 'pass')
      .map((pair, at) => explainPair(pair, at < DRAWN, !trade)),
    listWarnings(warnings).join('\n'),
    explainStandIns(pairs.flatMap((pair) => pair.after?.evidence.kind ?? [])),
    trade && describeTrade(trade),
    doubt,
    status === 'pass' &&
      count('fixed') === 0 &&
      'Nothing failed before, so this shows no fix, only that nothing broke.',
    `hotato verify: ${STATUS_WORDS[status]}. ${counts.join(', ')}`,
  );
}

function explainPair(pair: Pair, isDrawn: boolean, isAdvised: boolean): string {
  const failed = pair.after?.status === 'fail' ? pair.after : undefined;
  const lines = [...(pair.doubt ? [pair.doubt] : describeBothTimes(pair)), ...(failed?.reasons.map(spell) ?? [])].map(
    oneLine,
  );
  const picture = isDrawn && failed && drawSketch(failed)?.split('\n').map(oneLine).join('\n');
  const advice = isDrawn && isAdvised && failed?.advice && oneLine(explainAdvice(failed.advice));
  const title = `${nameChange(pair.change).toUpperCase()} ${oneLine(latestSide(pair).subject.id)}`;
  return `${title}\n${indent(paragraphs(lines.join('\n'), picture, advice))}`;
}
