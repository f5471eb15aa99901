import { exec } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { bundleAction } from '../../scripts/build/action.mjs';

const shell = promisify(exec);

/** Unpacks the real tarball where the test projects in .tmp/ find it. They find the runners one folder further up. */
async function unpackTarball() {
  rmSync('.tmp', { recursive: true, force: true });
  mkdirSync('.tmp/node_modules', { recursive: true });
  await shell('npm pack --ignore-scripts --silent --pack-destination .tmp');
  renameSync(`.tmp/${readdirSync('.tmp').find((name) => name.endsWith('.tgz'))}`, '.tmp/hotato.tgz');
  await shell('tar -xzf hotato.tgz', { cwd: '.tmp' });
  renameSync('.tmp/package', '.tmp/node_modules/hotato');
}

/**
 * Lays out the package as a user installs it, and the Action as a runner downloads it: far from any node_modules.
 * It installs the speech engines too, if they are not there yet.
 */
export async function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), 'hotato-action-'));
  cpSync('corpus/voices', join(folder, 'corpus/voices'), { recursive: true });
  await Promise.all([
    bundleAction(join(folder, 'action/dist')),
    unpackTarball(),
    shell('node dist/lib/cli/bin.js speech install'),
  ]);
  project.provide('actionFolder', folder);
  return () => rmSync(folder, { recursive: true });
}
