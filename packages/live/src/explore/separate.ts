import { type Board, type Cause, findCause } from './board.js';
import type { RememberedTry } from './cell.js';
import { type Case, repeat } from './confirm.js';
import { dismissIfSilentAnyway } from './dismiss.js';
import type { Explorer } from './explorer.js';
import { shrink } from './shrink.js';

/** A failure that has the cause of another, in turns of its own. */
export interface SeparateCase extends Case {
  readonly turns: readonly number[];
}

/** The turns that failed for a cause, split wherever a turn between two of them passed the same test. */
function listRuns(board: Board, cause: Cause): number[][] {
  const cells = board.cells.filter(({ spot }) => findCause(spot) === cause);
  const failed = cells.filter(({ status }) => status === 'fail').map(({ spot }) => spot);
  const isHealthyBetween = (from: number, to: number): boolean =>
    cells.some(
      ({ status, spot: { turn, position, sound } }) =>
        status === 'pass' &&
        turn > from &&
        turn < to &&
        failed.some((spot) => [from, to].includes(spot.turn) && spot.position === position && spot.sound === sound),
    );
  const runs: number[][] = [];
  for (const turn of new Set(failed.map((spot) => spot.turn))) {
    const last = runs.at(-1);
    if (last && !isHealthyBetween(last.at(-1) as number, turn)) last.push(turn);
    else runs.push([turn]);
  }
  return runs;
}

/**
 * The bugs that a fix of `known` is not likely to mend, each confirmed and shrunk. What fails only some of the time stays
 * with `known`, since the turn between them may have passed by chance.
 */
export async function findSeparate(explorer: Explorer, { shown: { probe } }: Case): Promise<SeparateCase[]> {
  const [{ board }, cause] = [explorer, findCause(probe)];
  const separate: SeparateCase[] = [];
  for (const turns of listRuns(board, cause).filter((run) => !run.includes(probe.turn))) {
    const failed = board.listFailed(cause).filter((entry) => turns.includes(entry.probe.turn));
    if (await dismissIfSilentAnyway(explorer, failed[0] as RememberedTry)) continue;
    const found = await repeat(explorer, failed);
    if (found && found.failed > 1 && found.failed === found.tries)
      separate.push({ ...(await shrink(explorer, found)), turns });
  }
  return separate;
}
