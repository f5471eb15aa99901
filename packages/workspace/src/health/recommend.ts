import { estimateRise, type Interval, type Proportion } from '@hotato/base';

/** Of one release. `critical` counts the scored calls that had a critical incident. */
export interface Sample {
  readonly calls: number;
  readonly scored: number;
  readonly critical: number;
  /** Of the calls that are still stored, those that have a transcript. */
  readonly transcribed?: Proportion;
}

export type CanarySide = 'baseline' | 'candidate';

export type Recommendation = 'proceed' | 'roll_back' | 'inconclusive';

const RECOMMENDATIONS = {
  within_margin: 'proceed',
  worse: 'roll_back',
  too_few_calls: 'inconclusive',
  mostly_unscored: 'inconclusive',
  other_thresholds: 'inconclusive',
  fewer_transcripts: 'inconclusive',
  no_room_to_rise: 'inconclusive',
  margin_not_excluded: 'inconclusive',
  unscored_may_hide_harm: 'inconclusive',
} as const satisfies Record<string, Recommendation>;

export interface CanaryAdvice {
  readonly recommendation: Recommendation;
  readonly reason: keyof typeof RECOMMENDATIONS;
  /** The release that has too few calls, or mostly unscored ones. */
  readonly side?: CanarySide;
  /** In the share of scored calls with a critical incident. Null if a side has no scored call. */
  readonly rise: (Interval & { readonly value: number }) | null;
}

export const DEFAULT_MARGIN = 0.05;
export const MIN_SCORED_CALLS = 30;

/** A test of non-inferiority: to proceed, the calls must rule out a rise of more than `margin`. */
export function recommend(
  samples: Readonly<Record<CanarySide, Sample>>,
  margin: number,
  isExaminedAlike = true,
): CanaryAdvice {
  const { baseline, candidate } = samples;
  const rise =
    baseline.scored > 0 && candidate.scored > 0
      ? {
          value: candidate.critical / candidate.scored - baseline.critical / baseline.scored,
          ...estimateRise(
            { count: baseline.critical, total: baseline.scored },
            { count: candidate.critical, total: candidate.scored },
          ),
        }
      : null;
  const advise = (reason: CanaryAdvice['reason'], side?: CanarySide): CanaryAdvice => ({
    recommendation: RECOMMENDATIONS[reason],
    reason,
    side,
    rise,
  });
  const findSide = (test: (sample: Sample) => boolean): CanarySide | undefined =>
    (['candidate', 'baseline'] as const).find((side) => test(samples[side]));

  const unscored = findSide(({ calls, scored }) => scored < calls / 2);
  if (unscored) return advise('mostly_unscored', unscored);
  const small = findSide(({ scored }) => scored < MIN_SCORED_CALLS);
  if (small || !rise) return advise('too_few_calls', small);
  if (!isExaminedAlike) return advise('other_thresholds');
  if (rise.high > margin) return advise(rise.low > 0 ? 'worse' : 'margin_not_excluded');
  // A share cannot rise past 100 %, so even a release that fails every call would be within the margin.
  if (baseline.critical / baseline.scored + margin >= 1 && rise.high >= 0) return advise('no_room_to_rise', 'baseline');

  if (hasFewerTranscripts(samples, margin)) return advise('fewer_transcripts');
  // A release that makes the agent fall silent has calls that cannot be scored, and no more incidents.
  // And a call that is hard to score counts only if it is critical, which makes a baseline with many look worse than it is.
  const isDoubtful = [countNotHealthy, countCritical].some(
    (count) => estimateRise(count(baseline), count(candidate)).high > margin,
  );
  return advise(isDoubtful ? 'unscored_may_hide_harm' : 'within_margin');
}

/** Repetition and spoken markup show only in a transcript, so a release with fewer of those would look healthier. */
function hasFewerTranscripts({ baseline, candidate }: Readonly<Record<CanarySide, Sample>>, margin: number): boolean {
  if (!baseline.transcribed?.total || !candidate.transcribed?.total) return false;
  return estimateRise(baseline.transcribed, candidate.transcribed).high < -margin;
}

const countNotHealthy = ({ calls, scored, critical }: Sample): Proportion => ({
  count: critical + calls - scored,
  total: calls,
});

const countCritical = ({ calls, critical }: Sample): Proportion => ({ count: critical, total: calls });
