import { exitCodeFor } from '@hotato/base';
import { type Finding, selectDetails } from '@hotato/findings';
import {
  type AttributedFailure,
  type Declined,
  type Diagnosis,
  describeCause,
  describeDecision,
  type Explanation,
  OBSTACLES,
  suggestPlan,
  toEvidenceJson,
} from '@hotato/ladder';
import type { AttributionJson, DeclinedJson, DiagnoseJson, ExplanationJson } from '@hotato/schema';
import { HEADER } from '../json/document.js';

const isSingleCall = ({ subject }: Finding): boolean => subject.name.startsWith('call:');

function toIds(finding: Finding): Pick<AttributionJson, 'event_id' | 'scenario_id'> {
  const { id, source } = finding.subject;
  const isLabelled = source === 'contract' || (source === 'fixture' && !isSingleCall(finding));
  return { event_id: id, scenario_id: isLabelled ? id : null };
}

function toBatteryJson(diagnosis: Diagnosis): NonNullable<ExplanationJson['battery']> {
  const { findings, counts, decision } = diagnosis;
  return {
    events: findings.length,
    failed: counts.fail,
    passed: counts.pass,
    not_scorable: counts.inconclusive,
    decision,
    notes: describeDecision(diagnosis),
  };
}

export function toDiagnosisJson(diagnosis: Diagnosis, source: string): DiagnoseJson {
  const { findings, stack, failures, echoes, coverage, decision } = diagnosis;
  return {
    ...HEADER,
    kind: 'diagnosis',
    source,
    mode: findings.length === 1 && findings.every(isSingleCall) ? 'single' : 'suite',
    stack,
    diagnoses: failures.map((failure) => ({
      ...toIds(failure.finding),
      finding: failure.symptom,
      evidence: toEvidenceJson(failure),
      likely_layer: failure.layer,
      config_only_safe: failure.obstacle === undefined,
      notes: describeCause(failure, diagnosis),
    })),
    echo_warnings: echoes.map((finding) => ({ ...toIds(finding), notes: OBSTACLES.echo })),
    battery: {
      ...toBatteryJson(diagnosis),
      finding: decision === 'do_not_tune_single_threshold' ? 'threshold_funnel' : null,
      opposite_risk_coverage: {
        real_interruption_pass: coverage.yield,
        backchannel_hold_pass: coverage.hold,
        measured_latency_pass: coverage.respond,
      },
    },
    next_command: suggestPlan(diagnosis, source) ?? null,
    exit_code: exitCodeFor(diagnosis),
  };
}

const toAttributionJson = ({ failure, ...attribution }: AttributedFailure): AttributionJson => ({
  ...toIds(failure.finding),
  failure_layer: failure.symptom === 'not_turn_taking' ? 'other' : 'turn_taking',
  type: failure.symptom,
  turn_taking_layer: failure.layer,
  confidence: attribution.confidence,
  fixability: attribution.fixability,
  opposite_risk: attribution.risk ?? null,
  evidence_for: attribution.evidenceFor,
  evidence_against: attribution.evidenceAgainst,
  unknowns: attribution.unknowns,
  safe_next_action: attribution.nextStep,
});

const toDeclinedJson = ({ id, finding, reason, nextStep }: Declined): DeclinedJson => ({
  ...(finding ? toIds(finding) : { event_id: id, scenario_id: null }),
  reason,
  safe_next_action: nextStep,
});

export const NO_PROOF = 'These are the likeliest causes by what the audio shows. They are no proof.';

export function toExplanationJson(explanation: Explanation): ExplanationJson {
  const { source, diagnosis, attributions, refusals, unknowns, nextStep } = explanation;
  const isOfContracts = selectDetails(diagnosis?.findings ?? [], 'contract').length > 0;
  return {
    schema: 'hotato.explain.v1',
    kind: 'explanation',
    created_at: new Date().toISOString(),
    input_kind: isOfContracts ? 'contract_bundle' : diagnosis ? 'run_envelope' : 'sweep_candidate',
    source,
    stack: diagnosis?.stack ?? 'generic',
    battery: diagnosis ? toBatteryJson(diagnosis) : null,
    attributions: attributions.map(toAttributionJson),
    refusals: refusals.map(toDeclinedJson),
    unknowns,
    safe_next_action: nextStep,
    notes: NO_PROOF,
  };
}
