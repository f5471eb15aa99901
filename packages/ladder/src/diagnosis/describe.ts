import { counted } from '@hotato/base';
import { FUNNEL } from '@hotato/core';
import { describeReason, type Measurement } from '@hotato/findings';
import type { FailureEvidenceJson } from '@hotato/schema';
import { type Diagnosis, isCovered, type TuningDecision } from './diagnose.js';
import type { Failure, PassingKinds, TuningObstacle } from './failure.js';

/** The check that would show the harm of a step, by its label. */
export const GUARDS: Readonly<Record<keyof PassingKinds, string>> = {
  hold: 'a hold that passes, in which the agent talks through an "mhm"',
  yield: 'a yield that passes, in which the agent stops for the caller',
  respond: 'a respond that passes, in which the agent waits out a pause and then answers in time',
};

export const OBSTACLES: Readonly<Record<TuningObstacle, string>> = {
  'no-verdict': 'It has no verdict to go by, so it leads to no setting.',
  'no-setting': 'No turn-taking setting bears on it.',
  echo: "The caller's channel carries the agent's own audio, and the agent may react to that.",
  funnel: 'A step that helps here makes another failure of this run worse.',
  'unknown-delay':
    'The audio cannot say whether the agent noticed the caller late, or went on playing audio that it had queued.',
};

/** What went wrong, and whether a setting can help. */
export function describeCause(failure: Failure, { coverage }: Diagnosis): string {
  const { advice, obstacle, atRisk } = failure;
  const what = advice ? `${advice.title}. ` : '';
  if (obstacle || !atRisk) return what + OBSTACLES[obstacle ?? 'no-setting'];
  return isCovered(failure, coverage)
    ? `${what}A setting fits, and a ${atRisk} that passes would show if a step went too far.`
    : `${what}A setting fits, but no ${atRisk} passes that would show if a step went too far.`;
}

/** What to do about a failure for which no step is advised. Undefined if one is. */
export function adviseInstead(failure: Failure, { coverage }: Diagnosis): string | undefined {
  const { obstacle, advice, atRisk, finding } = failure;
  switch (obstacle) {
    case 'no-verdict':
      return finding.reasons.find(({ nextStep }) => nextStep)?.nextStep ?? 'Put that right, and run the check again.';
    case 'no-setting':
      return advice?.detail ?? "Look for the cause in the agent's prompt, tools or code.";
    case 'echo':
      return "Turn on echo cancellation on the caller's audio, and record the call again.";
    case 'funnel':
      return FUNNEL.what;
    case 'unknown-delay':
      return `Log when the agent detects the caller and when its audio stops, or add ${GUARDS.hold}.`;
    default:
      return atRisk && !coverage[atRisk] ? `Before you move a setting, add ${GUARDS[atRisk]}.` : undefined;
  }
}

const DECISIONS: Readonly<Record<TuningDecision, string>> = {
  no_failures: 'Nothing failed.',
  do_not_tune_single_threshold: FUNNEL.reason,
  insufficient_coverage: 'A setting fits, but this run could not show the harm that a step does.',
  tune_one_step_with_verification: 'A setting fits. Move it by one step, and then run every check again.',
  needs_instrumentation: 'This run does not point to a setting.',
};

export function describeDecision(diagnosis: Diagnosis): string {
  const { decision, lead, counts } = diagnosis;
  if (counts.pass + counts.fail === 0) return 'No check has a verdict, so this run shows nothing about the agent.';
  const rest =
    decision === 'no_failures'
      ? lead && `But ${counted(counts.inconclusive, 'check')} got no verdict, which may hide a failure.`
      : lead && adviseInstead(lead, diagnosis);
  return [DECISIONS[decision], rest].filter(Boolean).join(' ');
}

export function toEvidenceJson({ finding, clues }: Pick<Failure, 'finding' | 'clues'>): FailureEvidenceJson {
  const find = (wanted: Measurement['name']) => finding.measurements.find(({ name }) => name === wanted);
  const stop = find('time_to_yield');
  return {
    expected_yield: finding.terms.label?.expect === 'yield',
    did_yield: stop ? stop.value !== null : null,
    seconds_to_yield: stop?.value ?? null,
    talk_over_sec: find('talk_over')?.value ?? clues.talkOverSec ?? null,
    response_gap_sec: find('response_gap')?.value ?? null,
    premature_start_sec: find('premature_start')?.value ?? null,
    reasons: finding.reasons.map(describeReason),
    caller_onset_sec: clues.onsetSec ?? finding.terms.label?.at ?? null,
    // A yield or a hold gets a verdict only if the agent was talking.
    agent_talking_at_onset: stop ? true : null,
  };
}
