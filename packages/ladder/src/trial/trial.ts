import { counted, type ExitCode, tally, withNextStep } from '@hotato/base';
import { FUNNEL } from '@hotato/core';
import { broken, type Finding, requireTier, restingOn, type Tier, type Vector } from '@hotato/findings';
import {
  asks,
  type BatteryCheck,
  describeTrade,
  findRepeats,
  findTrade,
  isRegression,
  latestSide,
  OPPOSITE,
  type Pair,
  verifyChange,
} from '@hotato/findings/compare';
import { findObjections } from '../policy/apply.js';
import { countEarlierFailures, type GatedChange, gateChange } from '../policy/gate.js';
import { selectJudged } from '../policy/pairs.js';
import type { Policy } from '../policy/policy.js';
import type { TrialRefusal } from './refusals.js';
import {
  refuseDropped,
  refuseEasierThanBattery,
  refuseOneSided,
  refuseRepeat,
  warnOfEditedCopies,
} from './refusals.js';
import { type Scoring, scoreAgain, type TrialSide } from './score-again.js';

export interface TrialSetting extends Scoring {
  readonly before: TrialSide;
  readonly after: TrialSide;
  readonly minFailures: number;
  readonly policy?: Policy;
  readonly minEvidence?: Tier;
  /** No check may be judged more leniently than these are. */
  readonly battery?: readonly BatteryCheck[];
  /** Contracts that must pass as well. */
  readonly contracts?: readonly Finding[];
}

export interface ChangeTrial {
  readonly verdict: 'improved' | 'regressed' | 'inconclusive' | 'refused';
  readonly exitCode: ExitCode;
  /** The verdict's reason, and the next step. */
  readonly conclusion: string;
  readonly refusal?: TrialRefusal;
  /** Undefined if it was refused. */
  readonly change?: GatedChange;
  readonly findings: readonly Finding[];
}

const EXIT_CODES = { improved: 0, regressed: 1, inconclusive: 1, refused: 2 } as const;

/** What a refusal says of the pairing, which the comparison alone may not show. */
const PAIRINGS: Partial<Record<TrialRefusal['kind'], Partial<Vector>>> = {
  same_audio: { pairing_integrity: 'same_audio' },
  changed_battery: { pairing_integrity: 'changed_terms' },
  dropped_fixture: { pairing_integrity: 'unpaired' },
};

/** `judged` are the findings on the change, if it got that far. */
export function refuseTrial(refusal: TrialRefusal, judged: readonly Finding[] = []): ChangeTrial {
  const conclusion = withNextStep(refusal);
  const findings = [restingOn(broken('hotato fix trial', conclusion), judged, PAIRINGS[refusal.kind])];
  return { verdict: 'refused', exitCode: EXIT_CODES.refused, conclusion, refusal, findings };
}

export const FUNNEL_PATCH: TrialRefusal = {
  kind: 'threshold_funnel',
  reason: 'The patch is for a run with both a missed interruption and a false stop, so it holds no change to try.',
  nextStep: `${FUNNEL.what} Then check that change with the command "verify".`,
};

/** Whether a change made the agent better, judged from the audio of both sides. */
export function runTrial(setting: TrialSetting): ChangeTrial {
  const { minFailures, policy, minEvidence, labels } = setting;
  const contracts = requireTier(setting.contracts ?? [], minEvidence);
  const before = scoreAgain(setting.before, setting);
  if ('kind' in before) return refuseTrial(before);
  const after = scoreAgain(setting.after, setting);
  if ('kind' in after) return refuseTrial(after);

  const verified = verifyChange(before.findings, after.findings);
  const unsound =
    refuseDropped(verified.pairs, [...labels.keys()]) ??
    refuseEasierThanBattery(verified.pairs, setting.battery ?? []) ??
    refuseOneSided(verified.pairs);
  if (unsound) return refuseTrial(unsound, verified.findings);
  const [repeat] = findRepeats(verified.pairs).values();
  if (repeat) return refuseTrial(refuseRepeat(repeat), verified.findings);

  const warnings = new Set(warnOfEditedCopies(before.findings, after.findings));
  const warned = { ...verified, warnings: [...verified.warnings, ...warnings] };
  const change = gateChange(warned, { policy, minFailures, minEvidence, failOnRegression: true });
  const [harm, doubt] = [findHarm(verified.pairs, contracts), findDoubt(change, contracts)];
  const verdict = harm ? 'regressed' : doubt ? 'inconclusive' : 'improved';
  const conclusion = harm ?? doubt ?? describeGain(change);
  const findings = [...change.findings, ...contracts];
  const isUnexplained = verdict !== 'improved' && tally(findings).status === 'pass';
  return {
    verdict,
    exitCode: EXIT_CODES[verdict],
    conclusion,
    change,
    findings: isUnexplained ? [...findings, restingOn(broken('hotato fix trial', conclusion), findings)] : findings,
  };
}

function findHarm(pairs: readonly Pair[], contracts: readonly Finding[]): string | undefined {
  const trade = findTrade(pairs);
  if (trade) return describeTrade(trade);
  const regressions = pairs.filter(isRegression).length;
  if (regressions > 0) return `${counted(regressions, 'check')} got worse. Undo the change, or try a smaller step.`;
  const failed = contracts.find(({ status }) => status === 'fail');
  return failed && `The contract ${failed.subject.id} fails, and all in --contracts must pass.`;
}

function findDoubt(
  { verified, outcome, shortfall, weakness }: GatedChange,
  contracts: readonly Finding[],
): string | undefined {
  const [objection] = outcome?.objections ?? findObjections(verified);
  if (objection) return `${objection.pair ? `${latestSide(objection.pair).subject.id}: ` : ''}${objection.text}`;
  if (shortfall) return shortfall;
  const judged = selectJudged(verified.pairs);
  const fixed = judged.filter(({ change }) => change === 'fixed');
  if (fixed.length === 0) return 'No check that failed before passes now. Try another step.';
  const unguarded = (['yield', 'hold'] as const).find(
    (gained) =>
      fixed.some(({ after }) => asks(after, gained)) &&
      !judged.some(({ after }) => asks(after, OPPOSITE[gained]) && after.status === 'pass'),
  );
  if (unguarded)
    return `No ${OPPOSITE[unguarded]} passes after the change, so nothing shows that the step did not go too far. Add one that passed before it.`;
  if (outcome && outcome.status !== 'pass') return `The change does not meet ${outcome.policy.source}.`;
  if (weakness) return weakness;
  const unproven = contracts.find(({ status }) => status !== 'pass');
  return unproven && `The contract ${unproven.subject.id} has no verdict, and all in --contracts must pass.`;
}

function describeGain({ verified }: GatedChange): string {
  const failed = countEarlierFailures(verified);
  const fixed = verified.pairs.filter(({ change }) => change === 'fixed').length;
  const rest = fixed < failed ? ` Still failing: ${failed - fixed}.` : '';
  return `Fixed: ${fixed} of the ${counted(failed, 'check')} that failed. None got worse.${rest}`;
}
