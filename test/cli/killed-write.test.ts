import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, folderWith, hotato, interruption, node } from '../support/index.js';

/** Lets half of the first write to a file through, and kills the process. */
const KILLER = `const fs = require('node:fs');
  for (const name of ['writeSync', 'writeFileSync', 'appendFileSync']) {
    const write = fs[name];
    fs[name] = (to, data, ...rest) => {
      if (to === 1 || to === 2) return write(to, data, ...rest);
      fs[name] = write;
      write(to, data.slice(0, data.length >> 1));
      process.kill(process.pid, 'SIGKILL');
    };
  }`;

const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => [join(parentPath, name), readFileSync(join(parentPath, name), 'latin1')]);

const MOMENT = '--stereo call.wav --onset 2 --expect yield';

test.each([
  `run ${MOMENT} --results out/results.json`,
  `run ${MOMENT} --html out/report.html`,
  `fixture create ${MOMENT} --id cut-in --out out --force`,
  `contract create ${MOMENT} --id cut-in --out out --force`,
  `export ${MOMENT} --out out --force`,
])('a write that is killed half way leaves the old files whole: %s', async (command) => {
  const folder = folderWith({ 'call.wav': interruption(), 'killer.cjs': KILLER });
  expect(await hotato(command, folder)).toMatchObject({ status: 0 });
  const before = contentsOf(join(folder, 'out'));
  expect(before).not.toEqual([]);

  const { status } = node(
    ['--require', './killer.cjs', BIN, ...command.split(' '), '--max-time-to-yield', '2'],
    folder,
  );
  expect(status).toBe(process.platform === 'win32' ? 1 : null);
  expect(contentsOf(join(folder, 'out'))).toEqual(expect.arrayContaining(before));
});
