import { indent, oneLine, paragraphs, section } from '@hotato/base';
import { describeReason } from '@hotato/findings';
import {
  type AttributedFailure,
  type Diagnosis,
  describeCause,
  describeDecision,
  type Explanation,
  type Failure,
  suggestPlan,
} from '@hotato/ladder';
import { explainStandIns } from '../names.js';
import { explainAdvice, listWarnings } from '../text/score.js';
import { FIXABILITY_NAMES, nameCause, SYMPTOM_NAMES } from './names.js';

const titleFailure = ({ symptom, finding }: Failure): string =>
  `${SYMPTOM_NAMES[symptom].toUpperCase()} ${oneLine(finding.subject.id)}`;

export const countChecks = ({ counts: { pass, fail, inconclusive } }: Diagnosis): string =>
  `${pass} passed, ${fail} failed${inconclusive > 0 ? `, ${inconclusive} not scorable` : ''}`;

const noteStandIns = ({ findings }: Diagnosis): string =>
  explainStandIns(findings.map(({ evidence }) => evidence.kind));

export function renderDiagnosis(diagnosis: Diagnosis, source: string): string {
  const { failures, echoes, lead } = diagnosis;
  const plan = suggestPlan(diagnosis, source);
  const echoWarnings = echoes
    .filter(({ status }) => status === 'pass')
    .map(({ subject }) => `${subject.id} passes, but the agent hears its own echo in that call.`);
  return paragraphs(
    ...failures.map((failure) =>
      section(
        titleFailure(failure),
        [...failure.finding.reasons.map(describeReason), describeCause(failure, diagnosis)].map(oneLine),
      ),
    ),
    listWarnings(echoWarnings).join('\n'),
    noteStandIns(diagnosis),
    `hotato diagnose: ${countChecks(diagnosis)}. ${oneLine(describeDecision(diagnosis))}`,
    plan && lead?.advice && `${explainAdvice(lead.advice)}\nNext: ${plan}`,
  );
}

function renderAttribution(attribution: AttributedFailure, commonStep: string): string {
  const { failure, fixability, risk, evidenceFor, evidenceAgainst, unknowns, nextStep } = attribution;
  const labelled = (label: string, texts: readonly (string | undefined)[]): string[] =>
    texts.flatMap((text) => (text ? `${label}: ${oneLine(text)}` : []));
  const lines = [
    `${nameCause(attribution)} ${FIXABILITY_NAMES[fixability]}.`,
    ...labelled('For', evidenceFor),
    ...labelled('Against', evidenceAgainst),
    ...labelled('Unknown', unknowns),
    ...labelled('Risk of a step', [risk]),
    ...labelled('Next', commonStep.includes(nextStep) ? [] : [nextStep]),
  ];
  return `${titleFailure(failure)}\n${indent(lines.join('\n'))}`;
}

export function renderExplanation({ diagnosis, attributions, refusals, unknowns, nextStep }: Explanation): string {
  const isStepAdvised = diagnosis?.decision === 'tune_one_step_with_verification';
  return paragraphs(
    ...attributions.map((attribution) => renderAttribution(attribution, nextStep)),
    ...refusals.map(({ id, reason, nextStep }) =>
      section(`NOT EXPLAINED ${oneLine(id)}`, [reason, `Next: ${nextStep}`].map(oneLine)),
    ),
    section('Not known:', unknowns),
    diagnosis && noteStandIns(diagnosis),
    diagnosis && `hotato explain: ${countChecks(diagnosis)}. ${oneLine(describeDecision(diagnosis))}`,
    isStepAdvised && `Next: ${nextStep}`,
  );
}
