import { statSync } from 'node:fs';
import { HotatoError, isFolder, withFile } from '@hotato/base';
import { foldersIn, holdsLabels, type Label, readFixtures } from '@hotato/core';
import { describeReason, type Finding, type Terms } from '@hotato/findings';
import { type ReadOptions, readSavedRun } from '@hotato/findings/compare';
import { readSide } from './side.js';

/** A saved run, or a folder of contracts, fixtures, recordings or shards. One that checked nothing is refused. */
export async function readSource(
  path: string,
  reading: ReadOptions = { mustBeFresh: true },
): Promise<readonly Finding[]> {
  const findings = await readFindings(path, reading);
  const [first] = findings;
  if (!first)
    throw new HotatoError(
      'missing_input',
      `${path} is no saved run. Save one with --results FILE on "hotato run" or "hotato contract verify", or with a reporter.`,
    );
  if (findings.every(({ subject }) => subject.source === 'runner'))
    throw new HotatoError('missing_input', `${path}: ${first.reasons.map(describeReason).join(' ')}`);
  return findings;
}

async function readFindings(path: string, reading: ReadOptions): Promise<readonly Finding[]> {
  if (!withFile('read', path, () => statSync(path)).isFile())
    return (await readSide(path, { stack: 'generic', keepsAudio: true }, reading)).findings;
  // Any other file, such as a recording, is no run.
  return /\.json$/i.test(path) ? readSavedRun(path, reading).findings : [];
}

/** Each check's id and terms. Labels need no audio beside them, and stand for the default thresholds. */
export async function readBatteryTerms(path: string): Promise<[string, Terms][]> {
  if (isFolder(path) && holdsLabels(path))
    return readFixtures({ ...foldersIn(path), scenarios: path }).map(({ id, label }) => [
      id,
      { label, thresholds: {} },
    ]);
  return (await readSource(path, { mustBeFresh: false })).map(({ subject, terms }) => [subject.id, terms]);
}

export const readBattery = async (path: string): Promise<[string, Label | undefined][]> =>
  (await readBatteryTerms(path)).map(([id, { label }]) => [id, label]);
