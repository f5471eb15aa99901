import { counted, rounded } from '@hotato/base';
import { FUNNEL, type Setting, type SettingValue } from '@hotato/core';
import type { ChangeJson, PlanStack, TuneJson } from '@hotato/schema';
import type { Diagnosis } from '../diagnosis/diagnose.js';
import { type Inspection, isInAnotherUnit, listKnownSettings } from '../inspect/inspection.js';
import { PROFILES } from '../stacks/index.js';
import { findPresent } from './present.js';
import { declineFunnel, type Proposal } from './proposal.js';

/** A setting, with the unit that goes with the name by which it was found. */
interface Match {
  readonly setting: Setting;
  readonly unit: Setting['unit'];
}

/** A tuned setting is named by the end of its path. */
function matchSetting(name: string, stack: PlanStack): Match | undefined {
  const [match, another] = listKnownSettings(stack).flatMap((setting) => {
    const spelled = [setting, setting.python].find((each) => `.${each?.path}`.endsWith(`.${name}`));
    return spelled ? { setting, unit: spelled.unit } : [];
  });
  return another ? undefined : match;
}

/** The one stack that has every tuned setting. */
export function inferStack({ space }: TuneJson): PlanStack {
  const [stack = 'generic', another] = (Object.keys(PROFILES) as PlanStack[]).filter((each) =>
    Object.keys(space).every((name) => matchSetting(name, each)),
  );
  return another ? 'generic' : stack;
}

export function proposeFromTune(tune: TuneJson, stack: PlanStack, agent?: Inspection, diagnosis?: Diagnosis): Proposal {
  const { outcome, best, summary, contracts } = tune;
  const finding = diagnosis?.lead?.symptom ?? null;
  if (outcome === 'trade') return declineFunnel(summary, stack);
  if (outcome !== 'found' || !best)
    return {
      decision: 'diagnostic_checklist',
      finding,
      hypothesis: `Tuning found no setting. ${summary}`,
      config_only_safe: false,
    };

  const untuned = (diagnosis?.failures ?? []).filter(
    ({ finding: { subject } }) => !contracts.some(({ id }) => id === subject.id),
  );
  if (untuned.some(({ obstacle }) => obstacle === 'funnel'))
    return declineFunnel(
      `${FUNNEL.reason} Tuning did not replay all of those failures, so its winner may not fix them.`,
      stack,
    );
  const changes = Object.entries(best)
    .map(([name, value]) => toChange(name, value, stack, agent))
    .filter(({ from, to }) => from !== to);
  const found = `Tuning found settings that pass ${counted(contracts.length, 'contract')}`;
  const common = { finding, basis: 'tune', config_only_safe: true } as const;
  if (changes.length === 0)
    return { ...common, decision: 'no_change', hypothesis: `${found}, and the agent has them already.` };
  const risks = [
    ...untuned.map(
      ({ finding: { subject } }) => `${subject.id} did not pass in the run, and tuning did not replay it.`,
    ),
    ...tune.warnings,
  ];
  return { ...common, decision: 'propose_one_step', hypothesis: `${found}.`, changes, risks };
}

function toChange(name: string, value: SettingValue, stack: PlanStack, agent?: Inspection): ChangeJson {
  const reason = `Tuning chose ${value} for ${name}.`;
  const risk = 'Calls that are unlike the contracts may go otherwise.';
  const match = matchSetting(name, stack);
  // A config's function may convert a value, so that its name no longer says its unit.
  if (!match || isInAnotherUnit(Number(value), match.unit))
    return { field: name, from: null, to: value, direction: null, bounds: null, reason, risk };
  const present = findPresent(match.setting, agent);
  const { from, unit } = present;
  const factor = unit === match.unit ? 1 : unit === 'seconds' ? 0.001 : 1000;
  const to = typeof value === 'number' && factor !== 1 ? rounded(value * factor) : value;
  const isNumeric = typeof from === 'number' && typeof to === 'number';
  return { ...present, to, direction: isNumeric ? (to > from ? 'increase' : 'decrease') : null, reason, risk };
}
