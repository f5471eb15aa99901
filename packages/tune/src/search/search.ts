import { chooseAudits } from './audits.js';
import { type Belief, type Beliefs, failsAny, passesAll } from './belief.js';
import { chooseForChart, chooseForClosest } from './closest.js';
import type { Grid, Point } from './grid.js';
import { breakTie, findLeaders } from './margin.js';
import { chooseQuestions, listUnasked, type Question } from './questions.js';
import { chooseForReach } from './reach.js';

/** What answers a search's questions, and keeps what they showed. Either method rejects with `OutOfCalls` at the limit. */
export interface Examiner {
  readonly beliefs: Beliefs;
  /** How many questions it can ask at once. */
  readonly concurrency: number;
  /** Whether one more round would leave too few calls to confirm a winner. */
  readonly isShortOfCalls: boolean;
  ask(questions: readonly Question[]): Promise<void>;
  /** Replays every fixture several times, with seeds that the search has not used. */
  confirm(point: Point): Promise<void>;
}

export class OutOfCalls extends Error {}

export type SearchEnd =
  { readonly kind: 'winner'; readonly point: Point } | { readonly kind: 'none' | 'limit' | 'inconclusive' };

/** A fixture that got no verdict with this many settings, and never one, is unlikely to get one with the rest. */
const PATIENCE = 4;

/** Each narrows the gaps in the chart of a trade. */
const CHART_ROUNDS = 3;

const isHopeless = ({ observations }: Belief): boolean =>
  observations.length >= PATIENCE && observations.every(({ status }) => status === 'inconclusive');

/** Asks until one point is confirmed as the best, or none can be. Unless it `prunes`, it first asks everything. */
export async function searchGrid(grid: Grid, examiner: Examiner, prunes: boolean): Promise<SearchEnd> {
  const checks = [chooseAudits, ...Array<typeof chooseForChart>(CHART_ROUNDS).fill(chooseForChart), chooseForClosest];
  let isAudited = false;
  try {
    while (!examiner.beliefs.some(isHopeless)) {
      const { beliefs, concurrency, isShortOfCalls } = examiner;
      const leaders = findLeaders(grid, beliefs).slice(0, isShortOfCalls ? 1 : undefined);
      const mustSettle = isShortOfCalls && leaders.length > 0;
      const open = prunes ? chooseQuestions(grid, beliefs, concurrency) : listUnasked(beliefs, grid.points);
      const questions = open.length > 0 && !mustSettle ? open.slice(0, concurrency) : listUnasked(beliefs, leaders);
      if (questions.length > 0) await examiner.ask(questions);
      else if (leaders.length > 0) {
        const point = breakTie(beliefs, leaders);
        await examiner.confirm(point);
        if (passesAll(examiner.beliefs, point)) return { kind: 'winner', point };
      } else {
        if (!failsEverywhere(grid, beliefs)) break;
        const forReach = chooseForReach(grid, beliefs);
        const check = forReach.length > 0 ? () => forReach : checks.shift();
        if (!check) break;
        await examiner.ask(check(grid, beliefs));
        isAudited ||= check === chooseAudits;
      }
    }
  } catch (error) {
    if (!(error instanceof OutOfCalls)) throw error;
    if (!isAudited || !failsEverywhere(grid, examiner.beliefs)) return { kind: 'limit' };
  }
  return { kind: isAudited && failsEverywhere(grid, examiner.beliefs) ? 'none' : 'inconclusive' };
}

const failsEverywhere = (grid: Grid, beliefs: Beliefs): boolean =>
  grid.points.every((point) => failsAny(beliefs, point));
