import { groupBy } from '@hotato/base';
import type { CallRow, Store } from '../store/index.js';
import { addUp, type Contribution, type MeasuredCall, measureCall, storeTotals, toContribution } from './totals.js';

type CountedCall = MeasuredCall & Pick<CallRow, 'origin' | 'day' | 'agent' | 'release'>;

/** Adds calls to the figures. Like the other two, it belongs in the `change` that writes them. */
export const countCalls = (store: Store, calls: readonly CountedCall[]): Promise<void> =>
  adjustDays(store, calls, measureCall, 1);

/** Takes calls out of the figures, as they were when they were counted. */
export const uncountCalls = (store: Store, calls: readonly CountedCall[]): Promise<void> =>
  adjustDays(store, calls, measureCall, -1);

const DELETION: Contribution = {
  calls: 0,
  scored: 0,
  critical: 0,
  deleted: 1,
  kinds: {},
  responseGaps: [],
  timesToYield: [],
};

/** Notes that calls which stay in the figures can no longer be heard. */
export const countDeletions = (store: Store, calls: readonly CountedCall[]): Promise<void> =>
  adjustDays(store, calls, () => DELETION, 1);

async function adjustDays(
  { db, workspace }: Store,
  calls: readonly CountedCall[],
  measure: (call: CountedCall) => Contribution,
  times: number,
): Promise<void> {
  const days = groupBy(calls, ({ origin, day, agent, release }) => JSON.stringify([origin, day, agent, release]));
  for (const group of days.values()) {
    const [{ origin, day, agent, release }] = group;
    const key = { workspace, origin, day, agent, release: release ?? '' };
    const before = await db
      .deleteFrom('callDays')
      .where((row) => row.and(key))
      .returningAll()
      .executeTakeFirst();
    const after = { ...key, ...storeTotals(addUp(before ? [toContribution(before)] : [], group.map(measure), times)) };
    if (after.calls > 0) await db.insertInto('callDays').values(after).execute();
  }
}
