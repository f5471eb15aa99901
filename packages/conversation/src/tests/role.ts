import { HotatoError, isRecord, TEXT } from '@hotato/base';

/** Who the caller is, for a model to play. */
export interface CallerRole {
  readonly persona?: string;
  /** What the caller wants. */
  readonly goal: string | Readonly<Record<string, unknown>>;
  /** What the caller knows, such as an order number. */
  readonly facts?: Readonly<Record<string, unknown>>;
}

interface HasCaller {
  readonly id: string;
  readonly path?: string;
  readonly caller?: object;
}

/** A test's `caller` may be any notes. With a goal, it is a part that can be played. */
export function hasRole({ caller }: HasCaller): boolean {
  const goal = (caller as Partial<CallerRole> | undefined)?.goal;
  return TEXT.accepts(goal) || isRecord(goal);
}

export function readRole(test: HasCaller): CallerRole {
  if (hasRole(test)) return test.caller as CallerRole;
  throw new HotatoError(
    'missing_input',
    `${test.path ? `The caller of ${test.path}` : 'The caller'} has no "goal", so a model cannot play it. Write one, as in caller: { persona: …, goal: get a refund, facts: { order: "4471" } }.`,
  );
}
