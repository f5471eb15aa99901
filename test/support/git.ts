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

/** Without the last, each commit, merge and fetch would start a second git. */
const SETTINGS = ['user.name=test', 'user.email=test@example.com', 'maintenance.auto=false'];

export const git = (cwd, ...args) =>
  execFileSync('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
    cwd,
    env: ISOLATED,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();
