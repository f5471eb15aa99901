import { join } from 'node:path';
import { noiseFrom } from '@hotato/corpus';
import { DAY_MS } from '../days.js';
import { addAgent } from '../ingest/agents.js';
import { examineFile } from '../ingest/examine.js';
import { ingestFile } from '../ingest/ingest-file.js';
import { recordRun } from '../releases/index.js';
import type { Origin, Store } from '../store/index.js';
import { DAYS, DEMO_AGENTS, type DemoAgent, type DemoRelease } from './agents.js';
import { playCall } from './scenes.js';
import { type Acting, DemoCallBuilder } from './stage.js';
import { runTestCalls } from './tests.js';

const ACTOR = 'demo';
/** A test call brings out any habit that is at least this likely, so a release's results are no matter of luck. */
const SHOWN_BY_TESTS = 0.35;

/** Fills an empty store with synthesised calls of made-up agents, by the functions that take in real ones. */
export async function fillDemo(store: Store): Promise<void> {
  const noise = noiseFrom(7);
  const random = (): number => (noise() / Math.sqrt(3) + 1) / 2;
  // These files go when the demo's folder does, so that nobody waits for their removal.
  const scratch = join(store.home, 'demo-calls');
  for (const agent of DEMO_AGENTS) {
    await addAgent(store, agent, ACTOR);
    for (const release of agent.releases) {
      const batch = { store, agent, release, random, folder: join(scratch, agent.id, release.name) };
      await testRelease(batch);
      await takeCalls(batch);
    }
  }
}

interface Batch extends Pick<Acting, 'random'> {
  readonly store: Store;
  readonly agent: DemoAgent;
  readonly release: DemoRelease;
  readonly folder: string;
}

async function testRelease(batch: Batch): Promise<void> {
  const { store, agent, release, random, folder } = batch;
  const tested = runTestCalls(
    agent,
    { random, has: (habit) => (release.habits[habit] ?? 0) >= SHOWN_BY_TESTS },
    folder,
  );
  const startedAt = new Date(Date.now() - (release.daysAgo + 1) * DAY_MS);
  const report = { startedAt: startedAt.toISOString(), agent: { name: agent.id, release: release.name } };
  await recordRun(store, { ...report, findings: tested.turnTaking }, { name: 'turn-taking', actor: ACTOR });
  await recordRun(
    store,
    { ...report, findings: tested.conversations },
    { name: 'conversations', isRequired: true, actor: ACTOR },
  );
  if (release === agent.releases.at(-1))
    await ingest(batch, 'live-test', new Map(tested.recordings.map((path) => [path, startedAt])));
}

/** The customers' calls of each day on which the release was live. */
function takeCalls(batch: Batch): Promise<void> {
  const { agent, release, random, folder } = batch;
  const calls = new Map<string, Date>();
  for (let daysAgo = DAYS - 1; daysAgo >= 0; daysAgo--) {
    if (agent.releases.findLast((each) => each.daysAgo >= daysAgo) !== release) continue;
    for (let count = 0; count < agent.callsPerDay; count++) {
      const stage = new DemoCallBuilder({ random, has: (habit) => random() < (release.habits[habit] ?? 0) });
      const subject = (count + daysAgo) % 2 === 0 ? 'hours' : 'order';
      playCall(stage, subject);
      const name = `${subject}-${Math.floor(1000 + 9000 * random())}`;
      calls.set(stage.save(join(folder, name), agent.line), pickTime(daysAgo, random()));
    }
  }
  return ingest(batch, 'real', calls);
}

/** A time of that day in UTC, and never one still to come. */
function pickTime(daysAgo: number, share: number): Date {
  const start = (Math.floor(Date.now() / DAY_MS) - daysAgo) * DAY_MS;
  return new Date(start + share * Math.min(DAY_MS, Date.now() - start));
}

/** On this thread, since starting others for each handful of calls would take longer than examining them. */
async function ingest(
  { store, agent, release }: Batch,
  origin: Origin,
  calls: ReadonlyMap<string, Date>,
): Promise<void> {
  for (const [input, time] of calls) {
    const options = { agent: agent.id, release: release.name, origin, actor: ACTOR, happenedAt: () => time };
    await ingestFile(store, { input, stack: agent.stack }, options, async (job) => examineFile(job));
  }
}
