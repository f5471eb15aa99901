import { type Status, tally } from '@hotato/base';
import { asProof, hasReason } from '@hotato/findings';
import { isOldFailure, isRegression, latestSide, type Pair, type Verified } from '@hotato/findings/compare';
import type { PolicyAim } from '@hotato/schema';
import { checkGuardrail, type Guardrail } from './guardrails.js';
import { isNewFalseYield, ON_BOTH_SIDES, selectJudged } from './pairs.js';
import type { Metric, Policy } from './policy.js';
import { checkTarget, type Target } from './targets.js';

/** Something that no policy lets through. */
export interface ChangeObjection {
  /** Undefined if it is about the whole comparison. */
  readonly pair?: Pair;
  readonly status: Exclude<Status, 'pass'>;
  readonly text: string;
}

export interface PolicyOutcome {
  readonly policy: Policy;
  readonly status: Status;
  readonly targets: readonly Target[];
  readonly guardrails: readonly Guardrail[];
  readonly objections: readonly ChangeObjection[];
}

/** A policy lets old failures through, and of anything else only as many as a guardrail names. */
export function applyPolicy(verified: Verified, policy: Policy, failOnRegression = false): PolicyOutcome {
  const { pairs } = verified;
  const targets = (Object.entries(policy.targets) as [Metric, PolicyAim][]).map(([metric, aim]) =>
    checkTarget(metric, aim, selectJudged(pairs)),
  );
  const guardrails = (Object.entries(policy.guardrails) as [Guardrail['name'], Guardrail['spec']][]).map(
    ([name, spec]) => checkGuardrail(name, spec, pairs),
  );
  const { max_new_false_yields: falseYields, max_not_scorable: unscorable } = policy.guardrails;
  const isLeftToGuardrail = (pair: Pair): boolean =>
    (falseYields !== undefined && !failOnRegression && isNewFalseYield(pair) && pair.termChanges.every(isNewAudio)) ||
    (unscorable !== undefined && isMerelyUnscorable(pair));
  const objections = findObjections(verified).filter(({ pair }) => !pair || !isLeftToGuardrail(pair));
  const rules = [...targets.map(({ met }) => met), ...guardrails.map(({ ok }) => ok)];
  const { status } = tally([...rules.map((holds) => ({ status: holds ? 'pass' : 'fail' }) as const), ...objections]);
  return { policy, status, targets, guardrails, objections };
}

/** All that stands against a change, but for the failures that it has not yet fixed. */
export function findObjections({ pairs, doubt }: Verified): ChangeObjection[] {
  const whole = doubt ?? (selectJudged(pairs).length === 0 && `No check has ${ON_BOTH_SIDES}.`);
  return [
    ...pairs.flatMap((pair): ChangeObjection | [] => {
      const text = objectTo(pair);
      return text === undefined ? [] : { pair, text, status: pair.after?.status === 'fail' ? 'fail' : 'inconclusive' };
    }),
    ...(whole ? [{ status: 'inconclusive', text: whole } as const] : []),
  ];
}

function objectTo(pair: Pair): string | undefined {
  const { change, doubt, after } = pair;
  if (doubt) return doubt;
  if (isRegression(pair))
    return change === 'worse' ? 'It fails worse than it did.' : 'It passed before, and now fails.';
  if ([pair.before, after].some((side) => hasReason(side, 'untrusted')))
    return 'A contract that is not trusted proves nothing. Restore it.';
  if (after?.status === 'pass' || isOldFailure(pair)) return undefined;
  return 'It fails, and its earlier failure is of another kind: a stored one does not excuse a live one.';
}

const isNewAudio = ({ kind }: Pair['termChanges'][number]): boolean => kind === 'replaced';

/** A check whose terms have changed is unscorable too, but that is an edit, and no accident of the audio. */
function isMerelyUnscorable(pair: Pair): boolean {
  const { change, before, after, termChanges } = pair;
  return (
    change === 'not_scorable' &&
    latestSide(pair).subject.source !== 'runner' &&
    after?.status !== 'fail' &&
    termChanges.every(isNewAudio) &&
    [before, after].some((side) => side && asProof(side).status === 'inconclusive')
  );
}
