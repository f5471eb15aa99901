import { inProcess, tune } from '@hotato/api';
import { bundledSuite } from '@hotato/corpus';
import { buzz, referenceAgent } from '@hotato/live/testing';
import type { BenchRow } from './measure.js';

const GRIDS = [[100], [10, 10], [5, 5, 4]];

/** How an agent's settings, each from 0 to 1, decide how long it lets the caller speak. */
const AGENTS: readonly ((shares: number[]) => number)[] = [
  (shares) => shares.reduce((sum, share) => sum + share) / shares.length,
  (shares) => Math.max(...shares),
  ([first = 0]) => 1 - first,
];

/** A one-word "stop" is no longer than "mhm", so no setting passes both. */
const SUITES = [
  { hasWinner: true, ids: ['hard-interruption', 'backchannel'] },
  { hasWinner: true, ids: ['hard-interruption', 'backchannel', 'correction'] },
  { hasWinner: false, ids: ['one-word-stop', 'backchannel'] },
  { hasWinner: false, ids: ['hard-interruption', 'backchannel', 'one-word-stop'] },
];

/** The calls that `tune` places on grids of 100 settings, as a share of those that trying them all would. */
export async function tuneCalls(): Promise<BenchRow[]> {
  const rows: BenchRow[] = [];
  for (const sizes of GRIDS)
    for (const hasWinner of [true, false]) {
      const shares: number[] = [];
      for (const { ids } of SUITES.filter((suite) => suite.hasWinner === hasWinner))
        for (const agent of AGENTS) shares.push(await measureShare(sizes, ids, agent, hasWinner));
      const [least, most] = [Math.min(...shares), Math.max(...shares)];
      rows.push({
        work: `\`tune\` on a grid of ${sizes.join(' × ')}, with ${hasWinner ? 'a' : 'no'} winner`,
        measured: `${(100 * least).toFixed(0)} to ${(100 * most).toFixed(0)} % of all calls`,
        target: 'under a third',
        met: most < 1 / 3,
      });
    }
  return rows;
}

async function measureShare(
  sizes: readonly number[],
  ids: readonly string[],
  toLevel: (typeof AGENTS)[number],
  hasWinner: boolean,
): Promise<number> {
  const reply = buzz(6);
  const { outcome, summary, calls, exhaustiveCalls } = await tune(
    (settings) => inProcess(referenceAgent({ reply, stopAfter: 0.06 + 1.3 * toLevel(Object.values(settings)) })),
    {
      settings: Object.fromEntries(sizes.map((size, axis) => [`s${axis}`, { min: 0, max: 1, step: 1 / (size - 1) }])),
      fixtures: bundledSuite('barge-in', {}).filter(({ id }) => ids.includes(id)),
    },
  );
  if (outcome !== (hasWinner ? 'found' : 'trade')) throw new Error(`The search ended wrongly. ${summary}`);
  return calls / exhaustiveCalls;
}
