import { statSync } from 'node:fs';
import { HotatoError, isFolder, withFile } from '@hotato/base';
import { foldersIn, holdsLabels, readFixtures } from '@hotato/core';
import { describeReason, type Finding } from '@hotato/findings';
import { type BatteryCheck, type ReadOptions, readSavedRun, toBatteryCheck } from '@hotato/findings/compare';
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
      `${path} is no saved run. Save one with --results FILE on "run" or "contract verify", or with a reporter.`,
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

/** The checks of a saved run or a folder. Labels need no audio beside them, and stand for the default thresholds. */
export async function readBattery(path: string): Promise<BatteryCheck[]> {
  if (isFolder(path) && holdsLabels(path))
    return readFixtures({ ...foldersIn(path), scenarios: path }).map(({ id, label }) =>
      toBatteryCheck(id, { label, thresholds: {} }),
    );
  const findings = await readSource(path, { mustBeFresh: false });
  return findings.map(({ subject, terms }) => toBatteryCheck(subject.id, terms));
}
