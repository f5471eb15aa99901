import type { Cause } from './board.js';
import { type CallPlan, countUpTo } from './call-plan.js';
import type { Cell, RememberedTry } from './cell.js';
import { bearOut, type Case, listSilentStops, repeat } from './confirm.js';
import { dismissIfSilentAnyway } from './dismiss.js';
import type { Explorer } from './explorer.js';
import { ROUND } from './options.js';
import { aim } from './probe.js';
import { chooseCells, isSwept } from './schedule.js';
import { shrink } from './shrink.js';

/** What is kept back to confirm and shrink a failure, once there is one. */
const RESERVE = { most: 10, share: 0.25 } as const;
/** The last calls are placed one at a time, so that a failure among them can still be repeated. */
const LAST_CALLS = 3;

/**
 * Goes round the board until the calls run out. Once it has been round, it looks into what failed, and it stops there
 * if a failure is confirmed. It gives the simplest case of each cause that it looked into.
 */
export async function searchForFaults(explorer: Explorer): Promise<Map<Cause, Case>> {
  const { board, kit } = explorer;
  const reserve = Math.min(RESERVE.most, Math.floor(RESERVE.share * kit.budget));
  const cases = new Map<Cause, Case>();
  const [confirmed, doubted] = [new Set<Cause>(), new Set<Cell>()];
  const isSeenAgain = (cause: Cause): boolean => board.listFailed(cause).length > 1;
  const isOpen = (cause: Cause): boolean => !confirmed.has(cause) && (!cases.has(cause) || isSeenAgain(cause));

  async function lookInto(causes: readonly Cause[]): Promise<void> {
    for (const cause of causes) {
      const failed = board.listFailed(cause);
      if (await dismissIfSilentAnyway(explorer, failed[0] as RememberedTry)) continue;
      // The board keeps a call for every cause.
      cases.set(cause, (await repeat(explorer, failed)) as Case);
      if (isSeenAgain(cause)) confirmed.add(cause);
    }
    for (const [cause, found] of cases)
      if (causes.includes(cause) && found.failed > 1) cases.set(cause, await shrink(explorer, found));
  }

  while (explorer.callsLeft > 0) {
    const causes = board.listCauses().filter(isOpen);
    const stop = listSilentStops(explorer).find(
      ({ probe }) => !doubted.has(board.find(probe)) && board.find(probe).status !== 'fail',
    );
    const hasLeads = causes.length > 0 || stop !== undefined;
    const isRound = isSwept(board.cells);
    if (hasLeads && (isRound || explorer.callsLeft <= reserve)) {
      if (causes.length > 0) await lookInto(causes);
      else if (stop) {
        doubted.add(board.find(stop.probe));
        await bearOut(explorer, stop);
      }
      continue;
    }
    const spare = explorer.callsLeft - (hasLeads ? reserve : LAST_CALLS);
    const plans = isRound && confirmed.size > 0 ? [] : planRound(explorer, Math.max(1, Math.min(ROUND, spare)));
    if (plans.length === 0) break;
    await explorer.sweep(plans);
  }
  return cases;
}

function planRound({ kit, survey, board, calls: placed }: Explorer, calls: number): CallPlan[] {
  const planned = new Map<Cell, number>();
  return chooseCells(board.cells, calls).map((cells, index) => {
    const probes = cells.map((cell) => {
      const { history } = cell;
      const earlier = planned.get(cell) ?? 0;
      planned.set(cell, earlier + 1);
      return aim(kit, survey, cell.spot, { ...history, attempt: history.attempt + earlier });
    });
    const { conditions, seed } = kit.settings;
    return { leadIn: countUpTo(probes.at(-1)?.turn ?? 0), probes, conditions, seed: (seed + placed + index) % 2 ** 32 };
  });
}
