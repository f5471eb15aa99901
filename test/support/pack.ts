import { execSync } from 'node:child_process';
import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';

/** Unpacks the real tarball where the test projects in .tmp/ find it. They find the runners one folder further up. */
export function setup() {
  rmSync('.tmp', { recursive: true, force: true });
  mkdirSync('.tmp/node_modules', { recursive: true });
  execSync('npm pack --ignore-scripts --silent --pack-destination .tmp');
  renameSync(`.tmp/${readdirSync('.tmp').find((name) => name.endsWith('.tgz'))}`, '.tmp/hotato.tgz');
  execSync('tar -xzf hotato.tgz', { cwd: '.tmp' });
  renameSync('.tmp/package', '.tmp/node_modules/hotato');
}
