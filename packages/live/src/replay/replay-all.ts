import { join } from 'node:path';
import { HotatoError } from '@hotato/base';
import { type Fixture, type Replayed, type Result, scoreFixture, summariseTakes, toTakeOutcome } from '@hotato/core';
import { inParallel } from '../in-parallel.js';
import type { Transport } from '../transport.js';
import { type ReplayOptions, toTake, tryTake } from './replay.js';
import { Replayer } from './replayer.js';

/** How a command, the gate or the Action replays. */
export interface ReplaySettings extends ReplayOptions {
  readonly transport: Transport;
  readonly passRate?: number;
  /** The folder that keeps each take's recording and trace. */
  readonly recordings: string;
}

interface Scored {
  readonly result: Result;
  readonly recording: string | null;
}

/** One result for each fixture, in order. Only results are kept in memory: the audio goes to disk. */
export async function replayAll(fixtures: readonly Fixture[], settings: ReplaySettings): Promise<Result[]> {
  const { transport, repetitions = 1, concurrency = 1 } = settings;
  const names = fileNamesOf(fixtures);
  const pins = new Map<Fixture, Replayed['pinned']>();
  const replayers = new Map<Fixture, Replayer>();
  const jobs = fixtures.flatMap((fixture, index) =>
    Array.from({ length: repetitions }, (_, repetition) => ({
      fixture,
      name: `${names[index]}-${repetition + 1}`,
      repetition,
    })),
  );
  const scored = await inParallel(jobs, concurrency, async ({ fixture, name, repetition }): Promise<Scored> => {
    const stored = replayers.has(fixture) ? undefined : scoreFixture(fixture);
    if (stored)
      pins.set(fixture, {
        at: fixture.label.at,
        sha256: stored.provenance?.sha256,
        afterSec: settings.after ?? fixture.afterSec,
      });
    if (stored?.score.status === 'not-scorable') return { result: stored, recording: null };
    const replayer = replayers.get(fixture) ?? new Replayer(fixture, transport, settings);
    if (repetition < repetitions - 1) replayers.set(fixture, replayer);
    else replayers.delete(fixture);
    const outcome = await tryTake(replayer, repetition);
    const result = scoreFixture(toTake(fixture, outcome));
    if (outcome instanceof HotatoError) return { result, recording: null };
    const path = join(settings.recordings, name);
    outcome.save(`${path}.wav`, { trace: `${path}.trace.jsonl` });
    return { result: heardFrom(`${path}.wav`, result), recording: `${path}.wav` };
  });
  return fixtures.map((fixture, index) =>
    combined(scored.slice(index * repetitions, (index + 1) * repetitions), pins.get(fixture) ?? {}, settings.passRate),
  );
}

/** The result with the saved file in place of the call's bytes. */
function heardFrom(input: string, result: Result): Result {
  if (!result.audio) return result;
  const { caller, agent } = result.audio.sides;
  return { ...result, audio: { ...result.audio, sides: { caller: { ...caller, input }, agent: { ...agent, input } } } };
}

function combined(scored: readonly Scored[], pinned: Replayed['pinned'], passRate: number | undefined): Result {
  const takes = scored.map(({ result: { score }, recording }) => ({
    ...toTakeOutcome(score),
    reason: score.status === 'not-scorable' ? score.reason : score.moment.reasons.join(' ') || null,
    recording,
  }));
  const summary = summariseTakes(takes, passRate);
  return { ...(scored[summary.deciding] as Scored).result, replayed: { summary, takes, pinned } };
}

/** An id comes from a file, so it is no safe name for another, and two folders can hold the same one. */
function fileNamesOf(fixtures: readonly Fixture[]): string[] {
  const seen = new Map<string, number>();
  return fixtures.map(({ id }) => {
    const name = id
      .toLowerCase()
      .replace(/[^a-z\d-]+/g, '-')
      .slice(0, 100);
    const count = (seen.get(name) ?? 0) + 1;
    seen.set(name, count);
    return count === 1 ? name : `${name}.${count}`;
  });
}
