import { counted, type Proportion, percent, type Status, wilson } from '@hotato/base';
import type { CalibrationFigures } from './figures.js';

/** What a judge must be shown to meet, as shares. */
export interface CalibrationBounds {
  readonly maxFalsePassRate?: number;
  readonly minAgreement?: number;
}

export interface BoundVerdict {
  readonly name: keyof CalibrationBounds;
  readonly bound: number;
  readonly status: Status;
  readonly reason: string;
}

type Verdict = Pick<BoundVerdict, 'status' | 'reason'>;

/** A bound passes only if the whole 95 % interval is within it, and fails if the measured share is not. */
export function checkBounds(figures: CalibrationFigures, bounds: CalibrationBounds, doubt?: string): BoundVerdict[] {
  const checks = { maxFalsePassRate: checkFalsePasses, minAgreement: checkAgreement };
  return (['maxFalsePassRate', 'minAgreement'] as const).flatMap((name) => {
    const bound = bounds[name];
    if (bound === undefined) return [];
    const verdict = checks[name](figures, bound);
    const objection = verdict.status === 'pass' && (doubt ?? doubtDiscernment(figures));
    return { name, bound, ...(objection ? inconclusive(objection) : verdict) };
  });
}

const inconclusive = (reason: string): Verdict => ({ status: 'inconclusive', reason });
const REWORD = 'Make the criterion more exact, give it examples, or try another model.';

/** It must hold on the failed calls alone too, or easy calls labelled inconclusive would hide a judge that passes every bad one. */
function checkFalsePasses({ falsePasses, missedFailures }: CalibrationFigures, bound: number): Verdict {
  const most = percent(bound);
  const shares = [falsePasses, missedFailures];
  const over = shares.find(({ count, total }) => count / total > bound);
  if (over) {
    const among = over === falsePasses ? '' : ' of the calls that you failed';
    return {
      status: 'fail',
      reason: `False passes are at ${percent(over.count / over.total)}${among}, which is over ${most}. ${REWORD}`,
    };
  }
  const more = Math.max(...shares.map((share) => countMoreNeeded(share, bound)));
  if (more > 0)
    return inconclusive(
      `Too few calls show that false passes stay under ${most}. Label at least ${counted(more, 'more call')} that should fail.`,
    );
  return { status: 'pass', reason: `False passes are shown to be under ${most}.` };
}

function checkAgreement({ agreement: { count, total } }: CalibrationFigures, bound: number): Verdict {
  const least = percent(bound);
  if (count / total < bound)
    return { status: 'fail', reason: `Agreement is ${percent(count / total)}, which is under ${least}. ${REWORD}` };
  const more = countMoreNeeded({ count: total - count, total }, 1 - bound);
  if (more > 0)
    return inconclusive(
      `Too few calls show that agreement stays over ${least}. Label at least ${counted(more, 'more call')}.`,
    );
  return { status: 'pass', reason: `Agreement is shown to be over ${least}.` };
}

/** A judge that passes next to nothing has few false passes, and one that passes nearly everything agrees well on good calls. */
function doubtDiscernment({ truePasses: good, missedFailures: bad }: CalibrationFigures): string | undefined {
  if (good.total === 0) return 'No call is labelled pass. Add some, to show that the judge can pass one.';
  if (bad.total === 0) return 'No call is labelled fail. Add some, to show that the judge can hold one back.';
  if (2 * good.count <= good.total)
    return `The judge passed ${good.count} of ${counted(good.total, 'call')} that you passed, and must pass most. ${REWORD}`;
  if (2 * bad.count >= bad.total)
    return `The judge passed ${bad.count} of ${counted(bad.total, 'call')} that you failed, and must hold back most. ${REWORD}`;
  if (wilson(good).low > wilson(bad).high) return undefined;
  return 'Too few calls show that the judge tells a good one from a bad one. Label more of the rarer kind.';
}

/** How many further calls, none of them a mistake, would bring the interval of the mistakes under the bound. */
function countMoreNeeded({ count, total }: Proportion, bound: number): number {
  let needed = Math.max(total, 1);
  while (wilson({ count, total: needed }).high > bound) needed++;
  return needed - total;
}
