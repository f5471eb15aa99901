import type { Cell } from './cell.js';
import { takesTurn } from './probe.js';

/** A cell with no verdict is tried again before any that has one. */
const RETRY_HEAD_START = 0.5;
/** Fewer agents fail here, and each try takes a whole call, so these come round again half as often. */
const SLOWER = { respond: 1.9, yield: 1, hold: 1 } as const;

/** How many times round the board it will be before this cell is next due. */
function measureDue({ hasVerdict, entries, spot, points }: Cell, planned = 0): number {
  const tries = entries.length + planned;
  if (tries === 0) return 0;
  if (!hasVerdict && planned === 0) return tries - RETRY_HEAD_START;
  return (1 + (tries - 1) / points) * SLOWER[spot.expect];
}

/** Whether every cell has been tried, and twice if the first try gave no verdict. */
export const isSwept = (cells: readonly Cell[]): boolean =>
  cells.every((cell) => cell.isClosed || measureDue(cell) >= 1);

/** A hold that passes leaves the conversation as it was, so the call can go on to another. */
const canShare = ({ spot, isAlone }: Cell): boolean => spot.expect === 'hold' && !takesTurn(spot.sound) && !isAlone;

/**
 * Chooses the cells of up to `calls` calls: every turn before any twice, then every sound in every turn, and then
 * every cell. It stops early at the end of the first time round the board.
 */
export function chooseCells(all: readonly Cell[], calls: number): Cell[][] {
  const cells = all.filter(({ isClosed }) => !isClosed);
  const planned = new Map<Cell, number>();
  const countTries = (some: readonly Cell[]): number =>
    some.reduce((sum, cell) => sum + cell.entries.length + (planned.get(cell) ?? 0), 0);
  const rank = (cell: Cell): number[] => {
    const inTurn = cells.filter(({ spot }) => spot.turn === cell.spot.turn);
    const ofSound = inTurn.filter(({ spot }) => spot.sound === cell.spot.sound);
    const isFirstAndWeak = countTries(ofSound) === 0 && cell.spot.expect === 'respond';
    return [
      ...[Number(countTries(inTurn) > 0), measureDue(cell, planned.get(cell)), countTries(ofSound)],
      ...[Number(isFirstAndWeak), countTries(inTurn), Number(!canShare(cell)), cell.luck],
    ];
  };
  const chosen: Cell[][] = [];
  const wasSwept = isSwept(cells);
  while (chosen.length < calls && cells.length > 0) {
    const ranked = sortBy(cells, rank);
    const lead = ranked[0] as Cell;
    if (!wasSwept && measureDue(lead, planned.get(lead)) >= 1) break;
    const call = canShare(lead) ? addCompany(lead, ranked) : [lead];
    for (const cell of call) planned.set(cell, (planned.get(cell) ?? 0) + 1);
    chosen.push(call);
  }
  return chosen;
}

/** One hold for each turn. A turn in which a hold has not passed would spoil the later ones, so it never precedes the lead. */
function addCompany(lead: Cell, ranked: readonly Cell[]): Cell[] {
  const byTurn = new Map([[lead.spot.turn, lead]]);
  for (const cell of ranked.filter(canShare)) {
    const { turn } = cell.spot;
    const isRisky =
      cell.count('pass') < cell.entries.length ||
      ranked.some((other) => canShare(other) && other.spot.turn === turn && other.status === 'fail');
    if (!byTurn.has(turn) && !(isRisky && turn < lead.spot.turn)) byTurn.set(turn, cell);
  }
  return [...byTurn.values()].sort((one, other) => one.spot.turn - other.spot.turn);
}

function sortBy<Item>(items: readonly Item[], rank: (item: Item) => number[]): Item[] {
  const compare = (one: number[], other: number[]): number =>
    one.map((value, index) => value - (other[index] as number)).find((difference) => difference !== 0) ?? 0;
  return items
    .map((item) => ({ item, keys: rank(item) }))
    .sort((one, other) => compare(one.keys, other.keys))
    .map(({ item }) => item);
}
