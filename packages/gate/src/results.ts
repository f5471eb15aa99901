import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { REPORTER_ENV } from '@hotato/base';
import { retractResults } from '@hotato/reporters';

export const isReporterOn = (): boolean => Boolean(process.env[REPORTER_ENV.spool]);

/** A runner makes no reporter when its config or its set-up fails, so an earlier run's passes would stay. */
export function guardResults(): void {
  const folder = process.cwd();
  process.on('exit', (code) => {
    if (code !== 0 && !process.env[REPORTER_ENV.file] && existsSync(join(folder, '.hotato'))) retractResults(folder);
  });
}
