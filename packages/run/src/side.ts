import { existsSync, statSync } from 'node:fs';
import { relative } from 'node:path';
import { counted, HotatoError, withFile } from '@hotato/base';
import { findContracts } from '@hotato/contracts';
import { type FixtureFolders, foldersIn, resolveThresholds } from '@hotato/core';
import type { Finding } from '@hotato/findings';
import { type ReadOptions, readSavedRun } from '@hotato/findings/compare';
import { type CallFile, callsUnder } from '@hotato/triage';
import { runChecks, type Source } from './run-checks.js';
import { pickFirstFile } from './sources/recordings.js';

/** What an agent did before a change, or after it. */
export interface RunSide {
  readonly path: string;
  /** What was found there, such as "3 contracts". */
  readonly holds: string;
  readonly kinds: readonly Found['kind'][];
  readonly findings: readonly Finding[];
}

export interface SideSettings extends Omit<CallFile, 'input'> {
  /** Labels for the folder's recordings. */
  readonly scenarios?: string;
  /** Whether recordings beside a saved run are taken for its audio. */
  readonly keepsAudio?: boolean;
}

interface Found {
  readonly kind: 'contract' | 'fixture' | 'recording' | 'saved result';
  readonly findings: readonly Finding[];
  /** Where it is not one for each finding. */
  readonly count?: number;
}

const describe = (found: readonly Found[]): string =>
  found.map(({ kind, findings, count = findings.length }) => counted(count, kind)).join(' and ');

/** Reads contracts and fixtures, or else saved runs, or else recordings. It refuses to find nothing. */
export async function readSide(path: string, settings: SideSettings, reading?: ReadOptions): Promise<RunSide> {
  const found = (await findIn(path, settings, reading)).filter(({ findings }) => findings.length > 0);
  if (found.length === 0)
    throw new HotatoError(
      'missing_input',
      `${path} holds no recordings, fixtures, contracts or saved runs, so nothing would be checked. Name a folder of them.`,
    );
  return {
    path,
    holds: describe(found),
    kinds: found.map(({ kind }) => kind),
    findings: found.flatMap(({ findings }) => findings),
  };
}

async function findIn(
  path: string,
  { scenarios, keepsAudio, ...settings }: SideSettings,
  reading?: ReadOptions,
): Promise<Found[]> {
  const thresholds = resolveThresholds(settings.thresholds);
  const run = async (kind: Found['kind'], source: Source): Promise<Found> => ({ kind, ...(await runChecks([source])) });
  const fixtures = (folders: FixtureFolders): Promise<Found> =>
    run('fixture', { kind: 'fixtures', name: path, folders, stack: settings.stack, thresholds });
  const saved = (): Found => ({ kind: 'saved result', ...readSavedRun(path, reading) });

  if (scenarios !== undefined) return [await fixtures({ scenarios, audio: path })];
  if (withFile('read', path, () => statSync(path)).isFile()) return [saved()];
  const labelled = [
    ...(findContracts(path).length > 0 ? [await run('contract', { kind: 'contracts', roots: [path] })] : []),
    ...(existsSync(foldersIn(path).scenarios) ? [await fixtures(foldersIn(path))] : []),
  ];
  const found = labelled.length > 0 ? labelled : [saved()];
  const inputs = callsUnder(path);
  if (found.every(({ findings }) => findings.length === 0))
    return [
      { ...(await run('recording', { kind: 'recordings', root: path, inputs, ...settings })), count: inputs.length },
    ];

  // Subfolders hold the audio of fixtures and of live runs. A recording at the top would be passed over in silence.
  const stray = inputs.map(pickFirstFile).find((file) => !/[/\\]/.test(relative(path, file)));
  if (stray === undefined || (keepsAudio && labelled.length === 0)) return found;
  throw new HotatoError(
    'mode_conflict',
    `${path} holds ${describe(found)}, and also recordings such as ${stray}. Keep one kind in the folder.`,
  );
}
