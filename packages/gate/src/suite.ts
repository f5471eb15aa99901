import { HotatoError } from '@hotato/base';
import {
  type Fixture,
  type FixtureFolders,
  oneByOne,
  type Result,
  type Run,
  readFixtures,
  type ScoreOptions,
  type ScoringSettings,
  scoreFixture,
  summariseRun,
} from '@hotato/core';
import { bundledSuite } from '@hotato/corpus';
import { type ReplaySettings, replayAll } from '@hotato/live';

export interface SuiteRequest {
  readonly name: string;
  /** The user's own fixtures, in place of the bundled ones. */
  readonly folders?: FixtureFolders;
}

export const DEFAULT_SUITE = 'barge-in';

/** `flags` are what the user calls the two folders, for the message. */
export function foldersOf(
  scenarios: string | undefined,
  audio: string | undefined,
  flags: string,
): FixtureFolders | undefined {
  if (scenarios === undefined && audio === undefined) return undefined;
  if (scenarios && audio) return { scenarios, audio };
  throw new HotatoError('missing_input', `Your own suite needs both folders: give ${flags}.`);
}

export const fixturesOf = ({ name, folders }: SuiteRequest, settings: ScoringSettings): Fixture[] =>
  folders ? readFixtures(folders, settings) : bundledSuite(name, settings);

const summarise = (
  results: readonly Result[],
  { name, folders }: SuiteRequest,
  { stack = 'generic' }: ScoringSettings,
): Run => summariseRun(results, { name, isBundled: !folders }, stack);

export async function replaySuite(
  request: SuiteRequest,
  live: ReplaySettings,
  settings: ScoringSettings = {},
): Promise<Run> {
  return summarise(await replayAll(fixturesOf(request, settings), live), request, settings);
}

export function runSuite(request: SuiteRequest, settings: ScoringSettings & ScoreOptions = {}): Run {
  const results = Array.from(oneByOne(fixturesOf(request, settings)), (fixture) =>
    scoreFixture(fixture, { echoGate: settings.echoGate }),
  );
  return summarise(results, request, settings);
}
