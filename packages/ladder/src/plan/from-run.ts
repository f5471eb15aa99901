import { FUNNEL } from '@hotato/core';
import type { PlanStack } from '@hotato/schema';
import { adviseInstead, describeCause, describeDecision, GUARDS } from '../diagnosis/describe.js';
import type { Diagnosis } from '../diagnosis/diagnose.js';
import type { Inspection } from '../inspect/inspection.js';
import { declineFunnel, type Proposal } from './proposal.js';
import { takeStep } from './step.js';

export function proposeFromRun(diagnosis: Diagnosis, stack: PlanStack, agent?: Inspection): Proposal {
  const { decision, lead } = diagnosis;
  if (decision === 'do_not_tune_single_threshold') return declineFunnel(FUNNEL.reason, stack);
  if (decision === 'no_failures' || !lead)
    return { decision: 'no_change', finding: null, hypothesis: describeDecision(diagnosis), config_only_safe: false };

  const { symptom, obstacle, advice, atRisk } = lead;
  const common = { finding: symptom, config_only_safe: !obstacle };
  if (decision === 'tune_one_step_with_verification' && advice) return { ...common, ...takeStep(advice, stack, agent) };
  const declined = {
    ...common,
    hypothesis: describeCause(lead, diagnosis),
    checklist: [adviseInstead(lead, diagnosis) ?? []].flat(),
  };
  return decision === 'insufficient_coverage' && atRisk
    ? { ...declined, decision, required_fixture_family: GUARDS[atRisk] }
    : { ...declined, decision: 'diagnostic_checklist' };
}
