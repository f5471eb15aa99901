import { shellPath } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import type { PlanFile, PlanStack, TuneJson } from '@hotato/schema';
import { toEvidenceJson } from '../diagnosis/describe.js';
import type { Diagnosis } from '../diagnosis/diagnose.js';
import type { Inspection } from '../inspect/inspection.js';
import { proposeFromRun } from './from-run.js';
import { proposeFromTune } from './from-tune.js';
import { gatherSiblings } from './siblings.js';

/** A run, a result of tuning, or both. */
export type Grounds =
  | { readonly diagnosis: Diagnosis; readonly tune?: undefined }
  | { readonly diagnosis?: Diagnosis; readonly tune: TuneJson };

export interface PlanOptions {
  readonly stack: PlanStack;
  readonly agent?: Inspection;
  /** Where the plan will be saved, for the command that comes next. */
  readonly path: string;
}

const REQUIRED_VERIFICATION = [
  'real_interruption_fixture_must_pass',
  'backchannel_fixture_must_not_regress',
  'slow_yield_p95_must_not_worsen',
];

export function makePlan({ diagnosis, tune }: Grounds, { stack, agent, path }: PlanOptions): PlanFile {
  const proposal = tune ? proposeFromTune(tune, stack, agent, diagnosis) : proposeFromRun(diagnosis, stack, agent);
  const { changes = [], risks = [] } = proposal;
  const hasChanges = changes.length > 0;
  return {
    schema: 'hotato.fixplan.v1',
    kind: 'fix-plan',
    target: {
      stack,
      inspected: agent !== undefined,
      current_unknown: changes.some(({ from }) => from === null),
      ...agent?.target,
      ...(hasChanges && agent?.config && gatherSiblings(agent.config, changes)),
    },
    ...proposal,
    changes,
    risks,
    required_verification: REQUIRED_VERIFICATION,
    approval: { default: 'manual', production_apply: false },
    platform_mutation: { performed: false, reason: 'Planning only reads the agent.' },
    evidence: (diagnosis?.failures ?? []).map((failure) => ({
      event_id: failure.finding.subject.id,
      scenario_id: failure.finding.subject.id,
      finding: failure.symptom,
      measured: { ...toEvidenceJson(failure) },
    })),
    next_commands:
      hasChanges && changes.every(({ to }) => to !== null)
        ? [hotatoCommand(`patch ${shellPath(path)} --out patch.json`)]
        : [],
  };
}
