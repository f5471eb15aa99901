import { join } from 'node:path';
import { HotatoError, reportProgress } from '@hotato/base';
import { type Fixture, type Result, scoreFixture, summariseTakes, toTakeOutcome } from '@hotato/core';
import { toFileName } from '../evidence/save.js';
import { inParallel } from '../in-parallel.js';
import type { Transport } from '../transport.js';
import { findTurnReached, type ReplayOptions, toTake, tryTake } from './replay.js';
import { findAim, type ReplayBudget, Replayer } from './replayer.js';

/** How a command, the gate or the Action replays. */
export interface ReplaySettings extends Omit<ReplayOptions, 'leadIn' | 'speak'>, ReplayBudget {
  readonly transport: Transport;
  readonly passRate?: number;
  /** The folder that keeps each take's recording and trace. */
  readonly recordings: string;
}

type MayKeepAudio = Omit<ReplaySettings, 'recordings'> & Partial<Pick<ReplaySettings, 'recordings'>>;

interface Scored {
  readonly result: Result;
  readonly recording: string | null;
  readonly turn?: number;
}

/** One result for each fixture, in order. Only results are kept in memory: the audio goes to disk, or is dropped. */
export async function replayAll(fixtures: readonly Fixture[], settings: MayKeepAudio): Promise<Result[]> {
  const { transport, repetitions = 1, concurrency = 1 } = settings;
  const names = chooseFileNames(fixtures);
  const hashes = new Map<Fixture, string | undefined>();
  const replayers = new Map<Fixture, Replayer>();
  const jobs = fixtures.flatMap((fixture, index) =>
    Array.from({ length: repetitions }, (_, repetition) => ({
      fixture,
      name: `${names[index]}-${repetition + 1}`,
      repetition,
    })),
  );
  let begun = 0;
  const scored = await inParallel(jobs, concurrency, async ({ fixture, name, repetition }): Promise<Scored> => {
    reportProgress(`Calling the agent: call ${++begun} of ${jobs.length}`);
    const stored = replayers.has(fixture) ? undefined : scoreFixture(fixture);
    if (stored) hashes.set(fixture, stored.provenance?.sha256);
    if (stored && !canReplay(fixture, stored)) return { result: stored, recording: null };
    const replayer = replayers.get(fixture) ?? new Replayer(fixture, transport, settings);
    if (repetition < repetitions - 1) replayers.set(fixture, replayer);
    else replayers.delete(fixture);
    const outcome = await tryTake(replayer, repetition);
    const result = scoreFixture(toTake(fixture, outcome));
    if (outcome instanceof HotatoError) return { result, recording: null };
    const turn = findTurnReached(outcome);
    if (settings.recordings === undefined) return { result: { ...result, audio: null }, recording: null, turn };
    const path = join(settings.recordings, name);
    outcome.save(`${path}.wav`, { trace: `${path}.trace.jsonl` });
    return { result: heardFrom(`${path}.wav`, result), recording: `${path}.wav`, turn };
  });
  return fixtures.map((fixture, index) =>
    combined(scored.slice(index * repetitions, (index + 1) * repetitions), fixture, hashes.get(fixture), settings),
  );
}

/** Audio that only hides a failure still holds the moment. */
const canReplay = (fixture: Fixture, { score, provenance }: Result): boolean =>
  score.status !== 'not-scorable' || Boolean(provenance && fixture.call.recording?.hidesFailure);

/** The result with the saved file in place of the call's bytes. */
function heardFrom(input: string, result: Result): Result {
  if (!result.audio) return result;
  const { caller, agent } = result.audio.sides;
  return { ...result, audio: { ...result.audio, sides: { caller: { ...caller, input }, agent: { ...agent, input } } } };
}

function combined(
  scored: readonly Scored[],
  fixture: Fixture,
  sha256: string | undefined,
  settings: MayKeepAudio,
): Result {
  const takes = scored.map(({ result: { score }, recording, turn = null }) => ({
    ...toTakeOutcome(score),
    reason: score.status === 'not-scorable' ? score.reason : score.moment.reasons.join(' ') || null,
    recording,
    turn,
  }));
  const summary = summariseTakes(takes, settings.passRate);
  const { result, turn } = scored[summary.deciding] as Scored;
  const pinned = { at: fixture.label.at, sha256, ...findAim(fixture, settings, turn) };
  return { ...result, replayed: { summary, takes, pinned } };
}

/** Two folders can hold the same id. */
function chooseFileNames(fixtures: readonly Fixture[]): string[] {
  const seen = new Map<string, number>();
  return fixtures.map(({ id }) => {
    const name = toFileName(id);
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return count === 1 ? name : `${name}.${count}`;
  });
}
