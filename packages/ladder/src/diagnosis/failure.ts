import { type Advice, adviseOn, type Problem, type Stack } from '@hotato/core';
import { type Clues, type Finding, gatherClues, hasReason } from '@hotato/findings';

/** In the order in which they are dealt with. */
export const SYMPTOMS = [
  'missed_real_interruption',
  'false_stop_on_backchannel',
  'excess_talk_over',
  'slow_yield',
  'endpointing_miss',
  'not_turn_taking',
  'not_scorable',
] as const;
export type Symptom = (typeof SYMPTOMS)[number];

export type Layer = 'interruption_detection' | 'endpointing' | 'unknown_root_cause';

/** Which kinds of check pass, and so would show the harm that a step in a setting can do. */
export interface PassingKinds {
  readonly yield: boolean;
  readonly hold: boolean;
  readonly respond: boolean;
}

/** Why no setting should be moved for a failure. */
export type TuningObstacle = 'no-verdict' | 'no-setting' | 'echo' | 'funnel' | 'unknown-delay';

/** A check that did not pass, and what lies behind that. */
export interface Failure {
  readonly finding: Finding;
  readonly clues: Clues;
  readonly symptom: Symptom;
  readonly layer: Layer;
  /** For the run's stack. `adviseOn(advice.problem, stack)` gives that for another. */
  readonly advice?: Advice;
  /** Undefined if a setting fits it. */
  readonly obstacle?: TuningObstacle;
  /** The label of the checks that a step against it could break. */
  readonly atRisk?: keyof PassingKinds;
}

type Traits = Pick<Failure, 'symptom' | 'layer' | 'atRisk'>;

const cutIn = (symptom: Symptom, atRisk: keyof PassingKinds): Traits => ({
  symptom,
  layer: 'interruption_detection',
  atRisk,
});
const ENDPOINTING: Traits = { symptom: 'endpointing_miss', layer: 'endpointing', atRisk: 'respond' };
const OTHER: Traits = { symptom: 'not_turn_taking', layer: 'unknown_root_cause' };

const TRAITS: Readonly<Partial<Record<Problem, Traits>>> = {
  'missed-interruption': cutIn('missed_real_interruption', 'hold'),
  'false-stop': cutIn('false_stop_on_backchannel', 'yield'),
  echo: cutIn('false_stop_on_backchannel', 'yield'),
  'talk-over': cutIn('excess_talk_over', 'hold'),
  'slow-yield': cutIn('slow_yield', 'hold'),
  'slow-response': ENDPOINTING,
  'early-start': ENDPOINTING,
};

/** Judges one failure by itself. Only the whole run can show a funnel. */
export function examineFailure(finding: Finding, stack: Stack, coverage: PassingKinds): Failure {
  const clues = gatherClues(finding);
  if (finding.status !== 'fail' || hasReason(finding, 'untrusted'))
    return { finding, clues, symptom: 'not_scorable', layer: 'unknown_root_cause', obstacle: 'no-verdict' };

  const problem = finding.terms.isNegated ? undefined : clues.problem;
  const traits = problem && TRAITS[problem];
  const failure = { finding, clues, advice: problem && adviseOn(problem, stack), ...(traits ?? OTHER) };
  const unplaced = (obstacle: TuningObstacle): Failure => ({ ...failure, layer: 'unknown_root_cause', obstacle });
  if (!traits) return unplaced('no-setting');
  // Echo makes a stop look like the detector's fault, and a keener detector would stop for it more.
  if (problem === 'echo' || clues.hasEcho) return unplaced('echo');
  // Queued audio makes a stop late too. A hold that passes at least shows that the detector has room to move.
  if (problem === 'slow-yield' && !coverage.hold) return unplaced('unknown-delay');
  return failure;
}
