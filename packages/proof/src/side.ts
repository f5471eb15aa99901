import { existsSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import { counted, HotatoError, withFile } from '@hotato/base';
import { findContracts, verifyContracts } from '@hotato/contracts';
import { type FixtureFolders, foldersIn, oneByOne, readFixtures, resolveThresholds, scoreFixture } from '@hotato/core';
import { type CallFile, callsUnder } from '@hotato/triage';
import { fileOf, trialsOfRecordings } from './recordings.js';
import { readSavedRun } from './saved/files.js';
import { checksOfProvenContracts } from './strict.js';
import { type Trial, trialOf, trialOfResult } from './trial.js';

type Kind = 'contract' | 'fixture' | 'recording' | 'saved result';

/** What an agent did before a change, or after it. */
export interface Side {
  readonly path: string;
  /** What was found there, such as "3 contracts". */
  readonly holds: string;
  readonly kinds: readonly Kind[];
  readonly trials: readonly Trial[];
}

export interface SideSettings extends Omit<CallFile, 'input'> {
  /** Labels for the folder's recordings. */
  readonly scenarios?: string;
}

interface Found {
  readonly kind: Kind;
  readonly count: number;
  readonly trials: readonly Trial[];
}

const describe = (found: readonly Found[]): string =>
  found.map(({ count, kind }) => counted(count, kind)).join(' and ');

/** Reads contracts and fixtures, or else saved runs, or else recordings. It refuses to find nothing. */
export function readSide(path: string, settings: SideSettings): Side {
  resolveThresholds(settings.thresholds);
  const found = findIn(path, settings).filter(({ trials }) => trials.length > 0);
  if (found.length === 0)
    throw new HotatoError(
      'missing_input',
      `${path} holds no recordings, fixtures, contracts or saved runs, so nothing would be checked. Name a folder of them.`,
    );
  return {
    path,
    holds: describe(found),
    kinds: found.map(({ kind }) => kind),
    trials: found.flatMap(({ trials }) => trials),
  };
}

function findIn(path: string, { scenarios, ...settings }: SideSettings): Found[] {
  if (scenarios !== undefined) return [fixturesIn({ scenarios, audio: path }, settings)];
  if (withFile('read', path, () => statSync(path)).isFile()) return [savedIn(path)];
  const folders = foldersIn(path);
  const labelled = [
    ...(findContracts(path).length > 0 ? [contractsIn(path)] : []),
    ...(existsSync(folders.scenarios) ? [fixturesIn(folders, settings)] : []),
  ];
  const found = labelled.length > 0 ? labelled : [savedIn(path)];
  const calls = callsUnder(path);
  if (found.every(({ trials }) => trials.length === 0))
    return [{ kind: 'recording', count: calls.length, trials: trialsOfRecordings(path, calls, settings) }];
  // Subfolders hold the audio of fixtures and of live runs. A recording at the top would be passed over in silence.
  const stray = calls.map(fileOf).find((file) => !/[/\\]/.test(relative(path, file)));
  if (stray === undefined) return found;
  throw new HotatoError(
    'mode_conflict',
    `${path} holds ${describe(found)}, and also recordings such as ${stray}. Keep one kind in the folder.`,
  );
}

function savedIn(path: string): Found {
  const { trials } = readSavedRun(path);
  return { kind: 'saved result', count: trials.length, trials };
}

function contractsIn(path: string): Found {
  const run = verifyContracts(path);
  const trials = checksOfProvenContracts(run).map((check, at) =>
    trialOf(check, run.verifications[at]?.result.provenance?.sha256),
  );
  return { kind: 'contract', count: trials.length, trials };
}

function fixturesIn(folders: FixtureFolders, { stack, thresholds }: SideSettings): Found {
  const fixtures = readFixtures(folders, { stack, thresholds: resolveThresholds(thresholds) });
  const trials = Array.from(oneByOne(fixtures), (fixture) =>
    trialOfResult(`fixture:${fixture.id}`, scoreFixture(fixture)),
  );
  return { kind: 'fixture', count: trials.length, trials };
}
