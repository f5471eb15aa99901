import {
  type FixtureFolders,
  HotatoError,
  type Result,
  type Run,
  readFixtures,
  type ScoreOptions,
  type ScoringSettings,
  scoreFixture,
  summariseRun,
} from '@hotato/core';
import { bundledSuite } from '@hotato/corpus';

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

export function runSuite({ name, folders }: SuiteRequest, settings: ScoringSettings & ScoreOptions = {}): Run {
  const fixtures = folders ? readFixtures(folders, settings) : bundledSuite(name, settings);
  const results: Result[] = [];
  // Taking each fixture off the list lets go of its audio, so that memory stays flat over a large suite.
  fixtures.reverse();
  for (let fixture = fixtures.pop(); fixture; fixture = fixtures.pop())
    results.push(scoreFixture(fixture, { echoGate: settings.echoGate }));
  return summariseRun(results, { name, isBundled: !folders }, settings.stack ?? 'generic');
}
