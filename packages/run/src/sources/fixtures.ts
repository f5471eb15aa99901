import { HotatoError, portablePath, reportProgress } from '@hotato/base';
import {
  adviseInFunnel,
  type Fixture,
  type FixtureFolders,
  isFunnel,
  oneByOne,
  type Result,
  readFixtures,
  type ScoreOptions,
  type ScoringSettings,
  scoreFixture,
} from '@hotato/core';
import { bundledSuite } from '@hotato/corpus';
import { type Finding, fromResult, named } from '@hotato/findings';
import { replayAll } from '@hotato/live';
import type { CheckContext } from '../run-checks.js';

export interface Suite {
  readonly name: string;
  /** The user's own fixtures, in place of the bundled ones. */
  readonly folders?: FixtureFolders;
  /** New recordings of some of those, by id. The rest are left out. */
  readonly recordings?: ReadonlyMap<string, string>;
}

export interface FixturesSource extends Suite, ScoringSettings, ScoreOptions {
  readonly kind: 'fixtures';
}

export const DEFAULT_SUITE = 'barge-in';

/** For people to read. The user's own fixtures go by their folder, unless they were given a name. */
export const titleSuite = ({ name, folders }: Suite): string =>
  folders && name === DEFAULT_SUITE ? folders.scenarios : name;

/** `flags` are what the user calls the two folders, for the message. */
export function pairFolders(
  scenarios: string | undefined,
  audio: string | undefined,
  flags: string,
): FixtureFolders | undefined {
  if (scenarios === undefined && audio === undefined) return undefined;
  if (scenarios && audio) return { scenarios, audio };
  throw new HotatoError('missing_input', `Your own suite needs both folders: give ${flags}.`);
}

export const loadSuiteFixtures = ({
  name,
  folders,
  recordings,
  stack,
  thresholds,
}: Suite & ScoringSettings): Fixture[] =>
  folders ? readFixtures(folders, { stack, thresholds }, recordings) : bundledSuite(name, { stack, thresholds });

export async function checkFixtures(source: FixturesSource, { live }: CheckContext): Promise<Finding[]> {
  const { echoGate = false } = source;
  const fixtures = loadSuiteFixtures(source);
  const { length } = fixtures;
  const results = live
    ? await replayAll(fixtures, live)
    : Array.from(oneByOne(fixtures), (fixture, done) => {
        reportProgress(`Scoring calls: ${done} of ${length}`);
        return scoreFixture(fixture, { echoGate });
      });
  return nameFixtures(results, source);
}

export function nameFixtures(
  results: readonly Result[],
  { name, folders, echoGate = false }: Suite & ScoreOptions,
): Finding[] {
  const isPulledBothWays = isFunnel(results.flatMap(({ score }) => (score.status === 'fail' && score.advice) || []));
  return (isPulledBothWays ? results.map(inFunnel) : results).map((result) => {
    const { id, title, replayed } = result;
    return named(
      {
        source: 'fixture',
        name: `${replayed ? 'live:' : ''}${folders ? 'fixture' : `bundled:${name}`}:${id}`,
        id,
        title,
        variant: folders && `${portablePath(folders.scenarios)}, ${portablePath(folders.audio)}`,
      },
      fromResult(result, folders ? 'recording' : 'bundled', { echoGate }),
    );
  });
}

function inFunnel(result: Result): Result {
  const { score } = result;
  return score.status === 'fail' && score.advice
    ? { ...result, score: { ...score, advice: adviseInFunnel(score.advice) } }
    : result;
}
