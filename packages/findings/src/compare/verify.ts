import { type Status, tally } from '@hotato/base';
import { broken, type Finding, named, type Reason, toPlainName } from '../finding.js';
import { worstFirst } from '../order.js';
import { restingOn } from '../tiers/grade.js';
import { compare } from './compare.js';
import { CHANGES, latestSide, type Pair } from './pair.js';
import { adviseOnRepeat, describeRepeat, findRepeats, noticeCopy } from './repeats.js';
import { warnOfBlindSpots } from './trade.js';
import { warnOfPairs } from './warnings.js';

/** Whether a change fixed what failed, and broke nothing. */
export interface Verified {
  readonly status: Status;
  /** Worst first. */
  readonly pairs: readonly Pair[];
  /** One for each pair, and one for `doubt`. */
  readonly findings: readonly Finding[];
  /** Set if the two sides are the same evidence. */
  readonly doubt?: string;
  readonly warnings: readonly string[];
}

const ALL_SAME =
  'Both sides hold the same evidence, so they say nothing about a change. Record or replay the calls again with the changed agent.';

/** It passes only if every check is on both sides, has a verdict on both under the same terms, and passes after. */
export function verifyChange(before: readonly Finding[], after: readonly Finding[]): Verified {
  const paired = compare(before, after)
    .filter((pair) => !isLoneIncidental(pair))
    .map(explainAbsence)
    .map(noticeCopy);
  const pairs = doubtFixesByOldCalls(paired).sort(
    (a, b) => CHANGES.indexOf(a.change) - CHANGES.indexOf(b.change) || worstFirst(latestSide(a), latestSide(b)),
  );
  const isAllSame = pairs.some(({ isSame }) => isSame) && pairs.every(({ isSame }) => isSame !== false);
  const repeats = findRepeats(pairs);
  const judged = pairs.map((pair) => judgeChange(pair, repeats.has(pair)));
  const findings = isAllSame ? [...judged, restingOn(broken('hotato verify', ALL_SAME), judged)] : judged;
  return {
    status: tally(findings).status,
    pairs,
    findings,
    doubt: isAllSame ? ALL_SAME : undefined,
    warnings: isAllSame ? [] : [...warnOfPairs(pairs), ...warnOfBlindSpots(pairs)],
  };
}

/** A call that was made before the change cannot show that the change fixed anything. */
function doubtFixesByOldCalls(pairs: readonly Pair[]): Pair[] {
  const repeats = findRepeats(pairs);
  return pairs.map((pair) => {
    const repeat = repeats.get(pair);
    if (pair.change !== 'fixed' || repeat?.side !== 'before') return pair;
    return { ...pair, change: 'not_scorable', doubt: `${describeRepeat(repeat)} ${adviseOnRepeat(repeat)}` };
  });
}

function isLoneIncidental(pair: Pair): boolean {
  const { status, detail } = latestSide(pair);
  return (
    pair.change === 'unpaired' && status === 'pass' && detail?.kind === 'timing' && detail.guessed === 'incidental'
  );
}

function explainAbsence(pair: Pair): Pair {
  if (pair.change !== 'unpaired') return pair;
  const [has, lacks] = pair.before ? ['before', 'after'] : ['after', 'before'];
  return { ...pair, doubt: `It is only in --${has}. Add it to --${lacks}, under the same name.` };
}

/** The verdict on one check's change. */
export function judgeChange(pair: Pair, isRepeat = false): Finding {
  const { change, after, doubt } = pair;
  const isShown = change === 'fixed' || change === 'still_pass';
  const status = after?.status === 'fail' ? 'fail' : isShown ? 'pass' : 'inconclusive';
  const reasons: Reason[] = doubt ? [{ code: 'incomparable', text: doubt }] : [];
  return toChangeFinding(
    pair,
    status,
    [...reasons, ...(status === 'inconclusive' ? [] : (after?.reasons ?? []))],
    isRepeat,
  );
}

export function toChangeFinding(pair: Pair, status: Status, reasons: readonly Reason[], isRepeat = false): Finding {
  const side = latestSide(pair);
  const absent = !pair.after && { measurements: [], sketch: undefined, advice: undefined };
  return named(
    { ...side.subject, name: `change:${toPlainName(side.subject.name)}` },
    { ...side, ...absent, status, reasons, vector: undefined, detail: { kind: 'change', pair, isRepeat } },
  );
}
