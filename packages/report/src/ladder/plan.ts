import { oneLine, paragraphs, section } from '@hotato/base';
import type { Finding } from '@hotato/findings';
import { isHosted, isInSource, nameAgentFlag } from '@hotato/ladder';
import type { PlanFile } from '@hotato/schema';
import { explainStandIns } from '../names.js';
import { describeChange } from './names.js';

export function renderPlan(plan: PlanFile, findings: readonly Finding[] = []): string {
  const { target, hypothesis = '', changes, risks = [], checklist = [], recommended_fix: fix } = plan;
  const { stack, inspected } = target;
  const flags = isHosted(stack) || isInSource(stack) ? nameAgentFlag(stack) : '--stack';
  return paragraphs(
    oneLine(hypothesis),
    section('Change:', changes.map(describeChange)),
    section('Risk:', risks.map(oneLine)),
    section('No change is proposed. Instead:', [...checklist, ...(fix?.examples ?? [])].map(oneLine)),
    explainStandIns(findings.map(({ evidence }) => evidence.kind)),
    changes.length > 0 && !inspected && `To start from the agent's present values, plan again with ${flags}.`,
  );
}
