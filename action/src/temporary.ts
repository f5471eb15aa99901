import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A new folder outside the workspace, which the runner empties after the job. */
export const temporaryFolder = (): string => mkdtempSync(join(process.env.RUNNER_TEMP || tmpdir(), 'hotato-'));
