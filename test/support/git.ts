import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { folderWith, ROOT } from './index.js';

/** Keeps git to the test's own repositories and settings. */
export const ISOLATED = {
  PATH: process.env.PATH,
  HOME: folderWith(),
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CEILING_DIRECTORIES: join(ROOT, '.tmp'),
};

export const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
    cwd,
    env: ISOLATED,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();
