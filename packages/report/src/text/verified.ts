import { indent, oneLine, paragraphs, table } from '@hotato/base';
import { describeReason, hasReason } from '@hotato/findings';
import { CHANGES, describeTrade, findTrade, latestSide, type Pair, type Verified } from '@hotato/findings/compare';
import { explainStandIns, nameChange, STATUS_WORDS } from '../names.js';
import { describeBothTimes } from '../times.js';
import { drawSketch, explainAdvice, listWarnings } from './score.js';

const DRAWN = 3;

/** Where a side is, and what was found there. */
export interface ComparedSide {
  readonly path: string;
  readonly holds: string;
}

/** Such as "2 fixed, 1 still pass". */
export const countChanges = ({ pairs }: Verified): string =>
  CHANGES.flatMap((wanted) => {
    const count = pairs.filter(({ change }) => change === wanted).length;
    return count > 0 ? `${count} ${nameChange(wanted)}` : [];
  }).join(', ');

/** All but the verdict. */
export function renderPairs(
  { pairs, findings, doubt, warnings, status }: Verified,
  before: ComparedSide,
  after: ComparedSide,
): string {
  const trade = findTrade(pairs);
  const isWeak = (at: number): boolean => hasReason(findings[at], 'weak-evidence');
  const isBrief = (at: number): boolean => findings[at]?.status === 'pass' || isWeak(at);
  return paragraphs(
    table([
      ['Before:', before.path, before.holds],
      ['After:', after.path, after.holds],
    ]).join('\n'),
    table(
      pairs.flatMap((pair, at) => {
        const word = isWeak(at) ? STATUS_WORDS.inconclusive : nameChange(pair.change).toUpperCase();
        return isBrief(at) ? [[word, latestSide(pair).subject.id, describeBothTimes(pair)[0] ?? '']] : [];
      }),
    ).join('\n'),
    ...pairs.filter((_, at) => !isBrief(at)).map((pair, at) => explainPair(pair, at < DRAWN, !trade)),
    listWarnings(warnings).join('\n'),
    explainStandIns(pairs.flatMap((pair) => pair.after?.evidence.kind ?? [])),
    trade && describeTrade(trade),
    doubt,
    status === 'pass' &&
      pairs.every(({ change }) => change !== 'fixed') &&
      'Nothing failed before, so this shows no fix, only that nothing broke.',
  );
}

function explainPair(pair: Pair, isDrawn: boolean, isAdvised: boolean): string {
  const failed = pair.after?.status === 'fail' ? pair.after : undefined;
  const lines = [
    ...(pair.doubt ? [pair.doubt] : describeBothTimes(pair)),
    ...(failed?.reasons.map(describeReason) ?? []),
  ].map(oneLine);
  const picture = isDrawn && failed && drawSketch(failed)?.split('\n').map(oneLine).join('\n');
  const advice = isDrawn && isAdvised && failed?.advice && oneLine(explainAdvice(failed.advice));
  const title = `${nameChange(pair.change).toUpperCase()} ${oneLine(latestSide(pair).subject.id)}`;
  return `${title}\n${indent(paragraphs(lines.join('\n'), picture, advice))}`;
}
