// These run the packed build in a real terminal, which util-linux's `script` makes.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { shellWord } from '@hotato/base';
import { describe, expect, test } from 'vitest';
import { BIN, folderWith, settingsOf } from '../support/index.js';

const ERASE = '\r\x1b[K';
const HOTATO = [process.execPath, BIN].map(shellWord).join(' ');
/** It holds the command up until the test has seen what it waits for. */
const WAIT = `while (!require('node:fs').existsSync('go')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);`;

/** Lets the command go on once `awaited` has been drawn. */
async function inTerminal(line, folder, awaited) {
  const child = spawn('script', ['-qec', line, '/dev/null'], settingsOf(folder, { CI: '', TERM: 'xterm' }));
  let drawn = '';
  child.stdout.on('data', (chunk) => {
    drawn += chunk;
    if (awaited?.test(drawn)) writeFileSync(join(folder, 'go'), '');
  });
  const [status] = await once(child, 'close');
  return {
    status,
    drawn,
    left: drawn
      .split('\r\n')
      .map((row) => row.split(ERASE).at(-1))
      .join('\n'),
  };
}

describe.runIf(process.platform === 'linux')('on a terminal', () => {
  test('progress keeps counting while the main thread is blocked, stays out of the JSON, and is erased', async () => {
    const folder = folderWith({
      'package.json': { devDependencies: { vitest: '4' } },
      'node_modules/vitest/package.json': { bin: 'list.js' },
      'node_modules/vitest/list.js': WAIT,
    });
    const awaited = /\[(\d+) s] Asking vitest where your tests are.*\[(?!\1 )\d+ s] Asking/s;
    const { status, drawn, left } = await inTerminal(`${HOTATO} init --format json > out.json`, folder, awaited);
    expect(drawn).toMatch(awaited);
    expect([status, left]).toEqual([0, '']);
    expect(JSON.parse(readFileSync(join(folder, 'out.json'), 'utf8')).kind).toBe('init');
  });

  test('a command that reports nothing shows progress too, and what it prints starts on a clean line', async () => {
    const folder = folderWith({
      'hotato.config.cjs': `module.exports = { agent: async () => {
        while (!require('node:fs').existsSync('go')) await new Promise((done) => setTimeout(done, 20));
        console.log('The config speaks.');
        throw new Error('No line.');
      } };`,
    });
    const { status, drawn, left } = await inTerminal(`${HOTATO} run --suite --live`, folder, /\[\d+ s] Working/);
    expect(drawn).toContain(' s] Working');
    expect([status, left]).toEqual([2, expect.stringMatching(/^The config speaks\.\nhotato: .*No line.*\n$/)]);
  });
});
