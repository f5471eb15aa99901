import { type Exploration, explore, say } from '@hotato/api';
import { type BenchRow, limitRow, shareRow } from '../measure.js';
import { createAgent } from './agent.js';
import { BUGS, type Character, castAgent } from './cast.js';

const AGENTS = 50;
const FIRST_SEED = 1000;
const CALLS = 60;
const SCRIPT = ['opening-hours', 'just-thursday', 'actually', 'correction'].map((clip) => say(clip));

interface Outcome {
  readonly status: Exploration['status'];
  /** The turns in which it confirmed a failure. */
  readonly blamed: readonly number[];
  readonly bugTurn?: number;
  readonly secondsPerCall: number;
}

async function exploreAll(characters: readonly Character[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const character of characters) {
    const [agent, start] = [createAgent(character), performance.now()];
    const { status, failures, calls } = await explore(agent, { script: SCRIPT, calls: CALLS, seed: character.seed });
    outcomes.push({
      status,
      blamed: failures.flatMap(({ cells }) => cells.map(({ turn }) => turn)),
      bugTurn: character.bug?.turn,
      secondsPerCall: (performance.now() - start) / 1000 / calls,
    });
  }
  return outcomes;
}

export async function hiddenBugs(): Promise<BenchRow[]> {
  const seeds = Array.from({ length: AGENTS }, (_, index) => FIRST_SEED + index);
  const buggy = await exploreAll(seeds.map((seed) => castAgent(seed, BUGS[seed % BUGS.length])));
  const healthy = await exploreAll(seeds.map((seed) => castAgent(seed + AGENTS)));
  const isFound = buggy.map(({ blamed, bugTurn }) => blamed.includes(bugTurn as number));
  const isMisplaced = buggy.map(({ blamed, bugTurn }) => blamed.some((turn) => turn !== bugTurn));
  const isAccused = healthy.map(({ status }) => status === 'fail');
  const isPassed = healthy.map(({ status }) => status === 'pass');
  const slowestSec = CALLS * Math.max(...[...buggy, ...healthy].map(({ secondsPerCall }) => secondsPerCall));
  return [
    shareRow(`Hidden bugs that are found in their turn within ${CALLS} calls`, isFound, 'at least', 95),
    shareRow('Agents with a bug that are also blamed in another turn', isMisplaced, 'at most', 5),
    shareRow('Healthy agents that are accused', isAccused, 'at most', 0),
    shareRow('Healthy agents that pass', isPassed, 'at least', 95),
    limitRow(`${CALLS} calls in process, at the pace of the slowest exploration`, slowestSec, 's', 20),
  ];
}
