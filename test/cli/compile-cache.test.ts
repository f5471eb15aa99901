import { cpSync, existsSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { VERSION } from '@hotato/base';
import { expect, test } from 'vitest';
import { folderWith, INSTALLED, node } from '../support/index.js';

function install(files = {}) {
  const folder = folderWith(files);
  for (const name of ['cli', 'base', 'core', 'run'])
    cpSync(join(INSTALLED, 'dist/lib', name), join(folder, 'dist/lib', name), { recursive: true });
  cpSync(join(INSTALLED, 'package.json'), join(folder, 'package.json'));
  const printVersion = (env) => node(['dist/lib/cli/bin.js', '--version'], folder, env).output.trim();
  return { folder, printVersion, cache: join(folder, 'node_modules/.cache/compiled/other') };
}

test('compiled code is kept, and is not used once its source has changed or it is damaged', () => {
  const { folder, printVersion, cache } = install();
  const listTimes = () => readdirSync(cache).map((name) => statSync(join(cache, name)).mtimeMs);
  expect(printVersion()).toBe(VERSION);
  const saved = listTimes();
  expect([printVersion(), listTimes()]).toEqual([VERSION, saved]);

  const [base, sameLength] = [join(folder, 'dist/lib/base/index.js'), VERSION.replace(/^\d/, '9')];
  writeFileSync(base, readFileSync(base, 'utf8').replace(`"${VERSION}"`, `"${sameLength}"`));
  expect(printVersion()).toBe(sameLength);

  for (const name of readdirSync(cache)) truncateSync(join(cache, name), statSync(join(cache, name)).size >> 1);
  expect(printVersion()).toBe(sameLength);
});

test('it runs where nothing can be kept, and keeps nothing when told not to', () => {
  expect(install({ 'node_modules/.cache': 'a file' }).printVersion()).toBe(VERSION);
  const { printVersion, cache } = install();
  expect([printVersion({ NODE_DISABLE_COMPILE_CACHE: '1' }), existsSync(cache)]).toEqual([VERSION, false]);
});
