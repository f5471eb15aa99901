import type { Status } from '@hotato/base';
import type { CallBudget } from './call-budget.js';
import type { OptionNames, TuneOptions } from './options.js';
import type { Answer, ReplayExaminer } from './replay-examiner.js';
import { type Belief, wasTried } from './search/belief.js';
import { findClosest } from './search/closest.js';
import type { Grid, Point } from './search/grid.js';
import { findUnsettled, measureRoom, measureSlack } from './search/margin.js';
import { isWithinReach } from './search/reach.js';
import type { SearchEnd } from './search/search.js';
import { type SearchNotes, summariseSearch, warnOfSearch } from './summary.js';
import type { Trial, Tuned, TuneOutcome, Tuning } from './tuned.js';

/** A search that has ended. */
interface Searched {
  readonly grid: Grid;
  readonly examiner: ReplayExaminer;
  readonly budget: CallBudget;
  readonly ending: SearchEnd;
}

/** Times that differ by no more than this were the same, but for the clock. */
const SAME_SEC = 0.06;

export function conclude(searched: Searched, { fixtures }: TuneOptions, spelt: OptionNames): Tuning {
  const { grid, examiner, budget, ending } = searched;
  const { beliefs, answers, ids } = examiner;
  const winner = ending.kind === 'winner' ? ending.point : undefined;
  const closest = ending.kind === 'none' ? findClosest(grid, beliefs) : [];
  const toTrials = (points: readonly Point[]): Trial[] => points.map((point) => toTrial(searched, point));
  const notes = {
    unreachable: ids.filter((_, index) => isOutOfReach(grid, beliefs[index] as Belief)),
    erratic: ids.filter((_, index) => beliefs[index]?.isContradicted),
    hasNoEffect: isAlwaysTheSame(answers),
    open: findUnsettled(grid, beliefs).all.length,
  };
  const found: Omit<Tuned, 'summary' | 'warnings'> = {
    best: winner === undefined ? null : grid.toSettings(winner),
    outcome: toOutcome(searched, notes),
    margin:
      winner === undefined
        ? null
        : {
            room: measureRoom(grid, beliefs, winner),
            slackSec: measureSlack(beliefs, winner),
            confirmations: examiner.confirmations,
          },
    trials: toTrials(grid.points.filter((point) => wasTried(beliefs, point))),
    untried: toTrials(grid.points.filter((point) => !wasTried(beliefs, point))),
    closest: toTrials(closest),
    space: Object.fromEntries(grid.axes.map(({ name, values }) => [name, values])),
    fixtures: fixtures.map(({ label }, index) => ({ id: ids[index] as string, expect: label.expect })),
    calls: budget.placed,
    maxCalls: budget.limit,
    exhaustiveCalls: budget.exhaustive,
  };
  const shown = answers.filter(({ point, result }) =>
    point === winner ? result.isConfirmation : closest.includes(point),
  );
  return {
    tuned: { ...found, summary: summariseSearch(found, notes, spelt), warnings: warnOfSearch(found, notes, spelt) },
    findings: [...new Map(shown.map(({ finding }) => [finding.key, finding])).values()],
  };
}

const isOutOfReach = (grid: Grid, belief: Belief): boolean =>
  !isWithinReach(belief) && grid.points.every((point) => belief.statusAt(point) === 'fail');

function toOutcome({ ending: { kind }, examiner }: Searched, { unreachable, hasNoEffect }: SearchNotes): TuneOutcome {
  if (kind !== 'none') return kind === 'winner' ? 'found' : kind;
  if (unreachable.length > 0) return hasNoEffect ? 'no-effect' : 'out-of-reach';
  return examiner.beliefs.every(isWithinReach) ? 'trade' : 'inconclusive';
}

function toTrial({ grid, examiner: { beliefs, ids, answers } }: Searched, point: Point): Trial {
  const listSeen = (status: Status): string[] =>
    ids.filter((_, index) => beliefs[index]?.statusSeenAt(point) === status);
  const listInferred = (status: Status): string[] =>
    ids.filter((_, index) => !beliefs[index]?.statusSeenAt(point) && beliefs[index]?.statusAt(point) === status);
  const [passes, failures, undecided] = [listSeen('pass'), listSeen('fail'), listSeen('inconclusive')];
  return {
    settings: grid.toSettings(point),
    passed: passes.length,
    failed: failures.length,
    inconclusive: undecided.length,
    passes,
    failures,
    undecided,
    inferred: { passes: listInferred('pass'), failures: listInferred('fail') },
    results: answers.filter((answer) => answer.point === point).map(({ result }) => result),
  };
}

/** Whether each fixture got the same verdict and the same time with every choice of settings. */
function isAlwaysTheSame(answers: readonly Answer[]): boolean {
  const judged = answers.filter(({ result }) => result.status !== 'inconclusive');
  const pairs = judged.map((answer) => [judged.find(({ fixture }) => fixture === answer.fixture), answer] as Answer[]);
  const isSame = ({ result: one }: Answer, { result: other }: Answer): boolean =>
    one.status === other.status && Math.abs((one.seconds ?? -1) - (other.seconds ?? -1)) <= SAME_SEC;
  return (
    pairs.some(([first, later]) => first?.point !== later?.point) &&
    pairs.every(([first, later]) => isSame(first as Answer, later as Answer))
  );
}
