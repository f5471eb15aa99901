import { FUNNEL } from '@hotato/core';
import type { PatchArtifactJson, PatchFile, PlanFile } from '@hotato/schema';
import { isHosted, isInSource } from '../inspect/inspection.js';
import { recommendClassifier } from '../plan/proposal.js';
import { findFault } from './check.js';
import { draftRequest } from './request.js';
import { draftEdits } from './source-edit.js';

const TRY_A_COPY =
  'To try it on a new copy of the agent, save this patch with --out, and give it to the command "apply --clone".';
const PROVE_IT = 'Then run the checks again. The command "fix trial" compares the two runs.';

/** It reads nothing but the plan, and changes nothing. */
export function makePatch(plan: PlanFile, planPath: string): PatchFile {
  const { stack, assistant_id, agent_id, config_path } = plan.target;
  const changes = plan.decision === 'propose_one_step' ? plan.changes : [];
  const drafted = changes.length > 0 ? draft(plan) : `The plan proposes no change. ${plan.hypothesis ?? ''}`.trim();
  const artifact = typeof drafted === 'string' ? null : drafted;
  const isSound = changes.length > 0 && !changes.some((change) => findFault(stack, change));
  const canBeCloned = isSound && (assistant_id ?? agent_id) !== undefined;
  return {
    kind: 'patch',
    source_plan: planPath,
    stack,
    target: { assistant_id, agent_id, config_path },
    plan_finding: plan.finding ?? null,
    plan_decision: plan.decision,
    config_patchable: artifact !== null,
    applies_change: false,
    change: changes[0] ?? null,
    changes,
    artifact,
    ...(typeof drafted === 'string' && { reason: drafted }),
    saa_pointer:
      plan.decision === 'do_not_tune_single_threshold'
        ? { layer: FUNNEL.layer, what: FUNNEL.what, honest_scope: FUNNEL.scope, ...recommendClassifier(stack) }
        : null,
    next: [...(canBeCloned ? [TRY_A_COPY] : []), ...(artifact || canBeCloned ? [PROVE_IT] : [])],
    honest: 'Nothing was changed.',
  };
}

function draft(plan: PlanFile): PatchArtifactJson | string {
  const { stack, inspected } = plan.target;
  const fault = plan.changes.map((change) => findFault(stack, change)).find(Boolean);
  if (fault) {
    const isForWantOfReading = !inspected && plan.changes.some(({ to }) => to === null);
    const cure = isForWantOfReading
      ? 'Plan again with --stack, and with --assistant-id, --agent-id or --config.'
      : 'Make the change by hand.';
    return `${fault} ${cure}`;
  }
  if (isHosted(stack)) return draftRequest(stack, plan);
  return isInSource(stack) ? draftEdits(stack, plan) : `hotato writes no patch for ${stack}. Make the change by hand.`;
}
