import { capitalise, quoteCommand, type Reliability, seconds, shellPath } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import type { Problem } from '@hotato/core';
import { describeReason, type Finding, TIME_NAMES } from '@hotato/findings';
import { adviseInstead, describeDecision, OBSTACLES } from './describe.js';
import { type Diagnosis, isCovered } from './diagnose.js';
import type { Failure, TuningObstacle } from './failure.js';

type Fixability = 'safe_to_patch' | 'needs_human' | 'insufficient_evidence' | 'do_not_patch';

/** The case for one failure's cause, and the case against it. */
export interface AttributedFailure {
  readonly failure: Failure;
  readonly confidence: 'high' | 'medium' | 'low';
  readonly fixability: Fixability;
  /** What a step against it could break. */
  readonly risk?: string;
  readonly evidenceFor: readonly string[];
  readonly evidenceAgainst: readonly string[];
  readonly unknowns: readonly string[];
  readonly nextStep: string;
}

/** Something that is given no cause. */
export interface Declined {
  readonly id: string;
  /** Undefined for a moment that has no label. */
  readonly finding?: Finding;
  readonly reason: string;
  readonly nextStep: string;
}

export interface Explanation {
  readonly source: string;
  /** Undefined for a moment that has no label. */
  readonly diagnosis?: Diagnosis;
  readonly attributions: readonly AttributedFailure[];
  readonly refusals: readonly Declined[];
  readonly unknowns: readonly string[];
  readonly nextStep: string;
}

const FIXABILITY: Readonly<Record<TuningObstacle, Fixability>> = {
  'no-verdict': 'insufficient_evidence',
  'no-setting': 'needs_human',
  echo: 'needs_human',
  funnel: 'do_not_patch',
  'unknown-delay': 'insufficient_evidence',
};

const QUEUED = 'Whether it noticed the caller late, or went on playing audio that it had queued.';

/** What the sound of a call cannot tell about each problem. */
const UNKNOWNS: Readonly<Partial<Record<Problem, string>>> = {
  'missed-interruption': QUEUED,
  'slow-yield': QUEUED,
  'talk-over': QUEUED,
  'false-stop': 'Whether it stopped for the sound, or had come to the end of what it had to say.',
  'slow-response': 'How much of the wait went on the model, tools and voice. A trace of the call shows that.',
};

/** Undefined where the diagnosis advises no step. */
export function suggestPlan({ decision, stack }: Diagnosis, source: string): string | undefined {
  if (decision !== 'tune_one_step_with_verification') return undefined;
  return hotatoCommand(`plan ${shellPath(source)}${stack === 'generic' ? '' : ` --stack ${stack}`}`);
}

export function explain(diagnosis: Diagnosis, source: string): Explanation {
  const { failures, findings } = diagnosis;
  const nextStep = suggestPlan(diagnosis, source) ?? describeDecision(diagnosis);
  const attributions = failures
    .filter(({ obstacle }) => obstacle !== 'no-verdict')
    .map((failure) => attribute(failure, diagnosis, nextStep));
  const isStored = findings.some(({ evidence }) => evidence.kind === 'recording');
  return {
    source,
    diagnosis,
    attributions,
    refusals: failures
      .filter(({ obstacle }) => obstacle === 'no-verdict')
      .map((failure) => ({
        id: failure.finding.subject.id,
        finding: failure.finding,
        reason: failure.finding.reasons.map(({ text }) => text).join(' '),
        nextStep: adviseInstead(failure, diagnosis) ?? nextStep,
      })),
    unknowns: [
      ...(attributions.length > 0
        ? [`What the agent's settings are now. ${quoteCommand('inspect --stack STACK')} reads them.`]
        : []),
      ...(isStored ? ['Whether the agent still behaves as it did when it was recorded.'] : []),
    ],
    nextStep,
  };
}

function attribute(failure: Failure, diagnosis: Diagnosis, firstStep: string): AttributedFailure {
  const { finding, clues, advice, obstacle, layer } = failure;
  const doubts = [
    clues.isBorderline && 'It misses its bound by no more than one 10 ms frame.',
    describeChance(finding.reliability),
  ].filter((text) => typeof text === 'string');
  const isChecked = isCovered(failure, diagnosis.coverage);
  const risk = failure.atRisk && advice?.knob?.tradeOff;
  return {
    failure,
    confidence: layer === 'unknown_root_cause' ? 'low' : doubts.length > 0 ? 'medium' : 'high',
    fixability: obstacle ? FIXABILITY[obstacle] : isChecked ? 'safe_to_patch' : 'insufficient_evidence',
    risk: risk && `${capitalise(risk)}.`,
    evidenceFor: [...finding.reasons.map(describeReason), ...describeTimes(finding)],
    evidenceAgainst: [...doubts, ...(obstacle === 'echo' || obstacle === 'funnel' ? [OBSTACLES[obstacle]] : [])],
    unknowns: [
      advice && UNKNOWNS[advice.problem],
      clues.isProblemGuessed && 'Which bound it broke, since the run records none.',
    ].filter((text) => typeof text === 'string'),
    nextStep: adviseInstead(failure, diagnosis) ?? firstStep,
  };
}

const describeChance = (takes: Reliability | undefined): string | undefined =>
  takes?.passAtK ? `It passed in ${takes.passes} of ${takes.runs} takes, so it does not always happen.` : undefined;

/** A reason that another tool wrote may give no times. */
function describeTimes({ reasons, measurements }: Finding): string[] {
  if (reasons.some(({ code }) => code !== 'unknown')) return [];
  const times = measurements.map(
    ({ name, value }) => `${TIME_NAMES[name]}: ${value === null ? 'never' : seconds(value)}.`,
  );
  return times.length > 0 ? [times.join(' ')] : [];
}
