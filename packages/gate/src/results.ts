import { resolve } from 'node:path';
import { REPORTER_ENV } from '@hotato/core';
import { type Check, readResults, writeResults } from '@hotato/results';

export const isReporterOn = (): boolean => Boolean(process.env[REPORTER_ENV.spool]);

/** Adds the gate's checks to the file of a reporter that is on, and writes them to `ownFile`. */
export function saveChecks(checksOf: () => Check[], ownFile: string | undefined): void {
  const reported = process.env[REPORTER_ENV.file];
  if (reported) writeResults(reported, [...readResults([reported]), ...checksOf()]);
  if (ownFile && resolve(ownFile) !== reported) writeResults(ownFile, checksOf());
}
