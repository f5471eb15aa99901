import { type Tally, tally } from '@hotato/base';
import { adviseInFunnel, isFunnel, type Stack } from '@hotato/core';
import { asProof, type Finding, gatherClues } from '@hotato/findings';
import { examineFailure, type Failure, type PassingKinds, SYMPTOMS } from './failure.js';

export type TuningDecision =
  | 'no_failures'
  | 'do_not_tune_single_threshold'
  | 'insufficient_coverage'
  | 'tune_one_step_with_verification'
  | 'needs_instrumentation';

/** What a run's failures have behind them, and whether a setting should be moved. */
export interface Diagnosis extends Tally {
  readonly findings: readonly Finding[];
  readonly stack: Stack;
  /** Every check that did not pass, in the run's order. */
  readonly failures: readonly Failure[];
  /** The one to deal with first. Where a step is advised, or lacks only coverage, it is the one that a setting fits. */
  readonly lead?: Failure;
  readonly coverage: PassingKinds;
  /** The checks in whose call the agent hears itself, whether they pass or not. */
  readonly echoes: readonly Finding[];
  readonly decision: TuningDecision;
}

/** Without `givenStack`, the advice is for the stack that the run names. */
export function diagnose(run: readonly Finding[], givenStack?: Stack): Diagnosis {
  const findings = run.map(asProof);
  const stack = givenStack ?? findings.map((each) => gatherClues(each).stack).find(Boolean) ?? 'generic';
  const coverage = findCoverage(findings);
  const examined = findings
    .filter(({ status }) => status !== 'pass')
    .map((finding) => examineFailure(finding, stack, coverage));
  const isPulledBothWays = isFunnel(examined.flatMap(({ advice }) => advice ?? []));
  const failures = isPulledBothWays ? examined.map(placeInFunnel) : examined;
  const inOrder = failures.toSorted((a, b) => SYMPTOMS.indexOf(a.symptom) - SYMPTOMS.indexOf(b.symptom));
  const lead = (isPulledBothWays ? undefined : inOrder.find(({ obstacle }) => !obstacle)) ?? inOrder[0];
  const verdict = tally(findings);
  return {
    ...verdict,
    findings,
    stack,
    failures,
    lead,
    coverage,
    echoes: findings.filter((each) => gatherClues(each).hasEcho),
    decision: isPulledBothWays ? 'do_not_tune_single_threshold' : decide(verdict, lead, coverage),
  };
}

/** Whether a check passes that would show the harm of a step against this failure. */
export const isCovered = ({ atRisk }: Failure, coverage: PassingKinds): boolean =>
  atRisk !== undefined && coverage[atRisk];

function decide({ counts }: Tally, lead: Failure | undefined, coverage: PassingKinds): TuningDecision {
  if (counts.fail === 0 && counts.pass > 0) return 'no_failures';
  if (!lead || lead.obstacle) return 'needs_instrumentation';
  return isCovered(lead, coverage) ? 'tune_one_step_with_verification' : 'insufficient_coverage';
}

function findCoverage(findings: readonly Finding[]): PassingKinds {
  const passes = findings.filter(({ status, terms }) => status === 'pass' && !terms.isNegated);
  return {
    // An agent that hears itself may have stopped for that.
    yield: passes.some((each) => each.terms.label?.expect === 'yield' && !gatherClues(each).hasEcho),
    hold: passes.some(({ terms }) => terms.label?.expect === 'hold'),
    respond: passes.some(({ measurements }) =>
      measurements.some(({ name, value }) => name === 'response_gap' && value !== null),
    ),
  };
}

function placeInFunnel(failure: Failure): Failure {
  const { layer, advice } = failure;
  if (layer !== 'interruption_detection') return failure;
  return { ...failure, advice: advice && adviseInFunnel(advice), obstacle: 'funnel' };
}
