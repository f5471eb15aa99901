import { groupBy } from '@hotato/base';
import { type Finding, findResult } from '@hotato/findings';
import {
  adviseOnRepeat,
  asks,
  type BatteryCheck,
  describeRepeat,
  findEasing,
  hasSameSpeech,
  isDropped,
  latestSide,
  OPPOSITE,
  type Pair,
  type Repeat,
} from '@hotato/findings/compare';

type RefusalKind =
  | 'threshold_funnel'
  | 'missing_audio'
  | 'hash_mismatch'
  | 'score_mismatch'
  | 'dropped_fixture'
  | 'same_audio'
  | 'no_opposite_risk'
  // Only an experiment has a frozen battery.
  | 'changed_battery';

/** Why the evidence cannot be put on trial at all. */
export interface TrialRefusal {
  readonly kind: RefusalKind;
  readonly reason: string;
  readonly nextStep: string;
}

const lacksAudio = (finding: Finding | undefined): boolean =>
  finding !== undefined && findResult(finding)?.audio === null;

/** Leaving a call out is the easiest way to stop it failing. */
export function refuseDropped(pairs: readonly Pair[], battery: readonly string[]): TrialRefusal | undefined {
  const refuse = (reason: string): TrialRefusal => ({
    kind: 'dropped_fixture',
    reason,
    nextStep: 'Record or replay every check on both sides, under the same name.',
  });
  const gone = pairs.find((pair) => isDropped(pair) || (lacksAudio(pair.after) && !lacksAudio(pair.before)));
  if (gone) return refuse(`${latestSide(gone).subject.id} is in --before, and has no call in --after.`);
  const paired = new Set(pairs.flatMap(({ before, after }) => (before && after ? before.subject.id : [])));
  const absent = battery.find((id) => !paired.has(id));
  return absent === undefined ? undefined : refuse(`${absent} is in --battery, and not on both sides.`);
}

/** A check that has the battery's id, but another label or looser terms, is not the battery's check. */
export function refuseEasierThanBattery(
  pairs: readonly Pair[],
  battery: readonly BatteryCheck[],
): TrialRefusal | undefined {
  const byId = groupBy(pairs.map(latestSide), ({ subject }) => subject.id);
  for (const check of battery) {
    const easings = byId.get(check.id)?.map((finding) => findEasing(check, finding));
    if (easings?.[0] && easings.every(Boolean))
      return {
        kind: 'dropped_fixture',
        reason: `${check.id} is not judged as --battery asks. ${easings[0].text}`,
        nextStep: "Score both sides with the battery's labels and thresholds.",
      };
  }
  return undefined;
}

/** An agent that stops for everything passes every yield, and one that never stops passes every hold. */
export function refuseOneSided(pairs: readonly Pair[]): TrialRefusal | undefined {
  const failing = (['yield', 'hold'] as const).find(
    (expect) =>
      pairs.some(({ before }) => before?.status === 'fail' && asks(before, expect)) &&
      !pairs.some((pair) => asks(latestSide(pair), OPPOSITE[expect])),
  );
  return (
    failing && {
      kind: 'no_opposite_risk',
      reason: `There is no ${OPPOSITE[failing]} among the checks, so a step that went too far would look like a fix.`,
      nextStep: `Add a call with ${failing === 'yield' ? 'an "mhm"' : 'an interruption'} to both sides.`,
    }
  );
}

export const refuseRepeat = (repeat: Repeat): TrialRefusal => ({
  kind: 'same_audio',
  reason: describeRepeat(repeat),
  nextStep: adviseOnRepeat(repeat),
});

export const warnOfEditedCopies = (before: readonly Finding[], after: readonly Finding[]): string[] =>
  after
    .filter((later) => before.some((earlier) => hasSameSpeech(earlier, later)))
    .map(
      ({ subject }) =>
        `${subject.id} in --after has the same speech as a call in --before, at the same instants. Check that it is no edited copy.`,
    );
