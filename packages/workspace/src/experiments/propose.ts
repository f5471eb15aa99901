import { counted, fingerprint } from '@hotato/base';
import { adviseOn, type Stack } from '@hotato/core';
import { type Diagnosis, diagnose, isTuneResult, makePlan, readTune } from '@hotato/ladder';
import { readSource } from '@hotato/run';
import type { ChangeJson, PlanFile, TuneJson, TuneTrialJson } from '@hotato/schema';

const MAX_PROPOSALS = 6;

/** One thing to try. A change whose `to` is null gives only a direction. */
interface Proposal {
  readonly changes: readonly Pick<ChangeJson, 'field' | 'to' | 'direction'>[];
  /** Whether it passed every contract in fresh calls. */
  readonly isConfirmed: boolean;
  readonly reason: string;
}

export interface Proposed {
  readonly basis: 'tune' | 'diagnosis';
  /** What `hotato plan` makes of the same source. It says why, where nothing is proposed. */
  readonly plan: PlanFile;
  /** The likeliest first. */
  readonly proposals: readonly Proposal[];
}

/** `source` is the JSON of `hotato tune`, a saved run, or a folder of contracts or fixtures. */
export async function proposeSettings(source: string, { stack }: { readonly stack?: Stack } = {}): Promise<Proposed> {
  if (isTuneResult(source)) {
    const tune = readTune(source);
    const plan = makePlan({ tune }, { stack: stack ?? 'generic', path: source });
    return { basis: 'tune', plan, proposals: listFromTune(tune).slice(0, MAX_PROPOSALS) };
  }
  const diagnosis = diagnose(await readSource(source), stack);
  const plan = makePlan({ diagnosis }, { stack: diagnosis.stack, path: source });
  return { basis: 'diagnosis', plan, proposals: listFromDiagnosis(diagnosis, plan).slice(0, MAX_PROPOSALS) };
}

/** The winner, and then the choices that nothing has ruled out. */
function listFromTune({ outcome, best, trials, untried, contracts }: TuneJson): Proposal[] {
  if (outcome !== 'found' && outcome !== 'limit' && outcome !== 'inconclusive') return [];
  const isBest = ({ settings }: TuneTrialJson): boolean => fingerprint(settings) === fingerprint(best);
  const open = [...trials, ...untried]
    .filter((trial) => !isBest(trial) && trial.failed === 0 && trial.inferred.failures.length === 0)
    .sort((a, b) => b.passed + b.inferred.passes.length - a.passed - a.inferred.passes.length || b.passed - a.passed);
  const toChanges = (settings: TuneTrialJson['settings']): Proposal['changes'] =>
    Object.entries(settings).map(([field, to]) => ({ field, to, direction: null }));
  const all = counted(contracts.length, 'contract');
  return [
    ...(best ? [{ changes: toChanges(best), isConfirmed: true, reason: `Tuning confirmed it on ${all}.` }] : []),
    ...open.map(({ settings, passed, inferred }) => ({
      changes: toChanges(settings),
      isConfirmed: false,
      reason: `Of ${all}, ${passed} passed in a call and ${inferred.passes.length} more should pass. It is not confirmed.`,
    })),
  ];
}

/** The plan's step, and then the stack's other settings for the same fault. */
function listFromDiagnosis({ lead, stack }: Diagnosis, { changes: [step] }: PlanFile): Proposal[] {
  if (!step || !lead?.advice) return [];
  const others = (adviseOn(lead.advice.problem, stack).knob?.settings ?? []).filter(({ path }) => path !== step.field);
  return [
    {
      changes: [{ field: step.field, to: step.to, direction: step.direction }],
      isConfirmed: false,
      reason: 'It is the likeliest.',
    },
    ...others.map(
      ({ path, direction, isDefaultAtLimit, note }): Proposal => ({
        changes: [{ field: path, to: null, direction: direction === 'raise' ? 'increase' : 'decrease' }],
        isConfirmed: false,
        reason: isDefaultAtLimit
          ? 'It helps only if it was moved from its default.'
          : (note ?? 'It bears on the same fault.'),
      }),
    ),
  ];
}
