import { exec } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { git } from './git.js';
import { addFiles, BIN, INSTALLED, ROOT, settingsOf } from './index.js';

/**
 * A repository that holds `files`, as it is after installing hotato and both runners. It lies outside this one, since
 * Vitest takes its config from a folder above when there is none in the project.
 */
export function projectWith(files) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'hotato-project-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  addFiles(folder, files);
  const modules = join(folder, 'node_modules');
  mkdirSync(join(modules, '.bin'), { recursive: true });
  symlinkSync(INSTALLED, join(modules, 'hotato'), 'junction');
  symlinkSync(BIN, join(modules, '.bin/hotato'));
  for (const name of ['vitest', 'jest', '@types'])
    symlinkSync(join(ROOT, 'node_modules', name), join(modules, name), 'junction');
  for (const name of ['vitest', 'jest'])
    symlinkSync(join(ROOT, 'node_modules/.bin', name), join(modules, '.bin', name));
  git(folder, 'init');
  return folder;
}

/** Runs a line as a user would type it. npm may fetch nothing. */
export function shell(line, cwd, env = {}) {
  const settings = settingsOf(cwd, { npm_config_offline: 'true', npm_config_update_notifier: 'false', ...env });
  return new Promise((resolve) =>
    exec(line, settings, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, output: stdout + stderr }),
    ),
  );
}
