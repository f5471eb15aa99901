import { counted } from '@hotato/base';
import { asks, type Pair } from '@hotato/findings/compare';
import { isNewFalseYield, ON_BOTH_SIDES, selectJudged } from './pairs.js';
import type { Policy } from './policy.js';

type Name = keyof Policy['guardrails'];

export interface Guardrail {
  readonly name: Name;
  readonly spec: number | boolean;
  readonly observed: number;
  readonly ok: boolean;
  readonly detail: string;
}

const countJudged = (pairs: readonly Pair[], expect: string): number =>
  selectJudged(pairs).filter(({ after }) => asks(after, expect) && after.measurements.length > 0).length;

const COUNTS: Readonly<Record<Name, readonly [noun: string, observe: (pairs: readonly Pair[]) => number]>> = {
  max_new_false_yields: ['new false stop', (pairs) => pairs.filter(isNewFalseYield).length],
  max_not_scorable: ['unscorable check', (pairs) => pairs.filter(({ change }) => change === 'not_scorable').length],
  require_hold_fixture: ['hold', (pairs) => countJudged(pairs, 'hold')],
  require_yield_fixture: ['yield', (pairs) => countJudged(pairs, 'yield')],
};

export function checkGuardrail(name: Name, spec: number | boolean, pairs: readonly Pair[]): Guardrail {
  const [noun, observe] = COUNTS[name];
  const observed = observe(pairs);
  const found = counted(observed, noun);
  if (name === 'max_new_false_yields' && observed === 0 && countJudged(pairs, 'hold') === 0)
    return { name, spec, observed, ok: false, detail: `not measured, since no hold has ${ON_BOTH_SIDES}` };
  if (typeof spec === 'number')
    return { name, spec, observed, ok: observed <= spec, detail: `${found} (allowed: ${spec})` };
  return { name, spec, observed, ok: !spec || observed > 0, detail: `${found} with ${ON_BOTH_SIDES}` };
}
