import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addFiles, example, spawnHotato } from '../support/index.js';
import { blocksOf, commandsOf } from '../support/markdown.js';
import { findFreePort } from '../support/ports.js';

/** Times differ a little from call to call, and a busy machine makes for more calls. */
const withoutMeasures = (text) => text.replace(/\d\.\d\d s|\d+ calls/g, '…');

// The guide is the page's blocks up to its last shell block. A command must exit 0, unless its comment says "exits 1".
// A text block is part of what the command before it printed, code is quoted from the file that its first line names,
// and a diff is made to that file.
test('the guide takes a failing contract through tune and a change to a green gate', { timeout: 400_000 }, async () => {
  const cwd = example('twilio-agent');
  const env = { PORT: String(await findFreePort()) };
  const blocks = blocksOf('docs/reference/tune.md');
  const [statuses, read] = [[], (file) => readFileSync(join(cwd, file), 'utf8')];
  let printed = '';
  for (const block of blocks.slice(0, blocks.findLastIndex(({ language }) => language === 'sh') + 1)) {
    const [, file, code] = /^ ?\/\/ (\S+)\n(.*)$/s.exec(block.text) ?? [];
    if (block.language === 'text') expect(withoutMeasures(printed)).toContain(withoutMeasures(block.text));
    if (block.language === 'js') expect(read(file).replace(/^ +/gm, '')).toContain(code.replace(/^ +/gm, ''));
    if (block.language === 'diff') {
      const [, before, after] = /^-(.*)\n\+(.*)$/.exec(code);
      expect(read(file)).toContain(before);
      addFiles(cwd, { [file]: read(file).replace(before, after) });
    }
    for (const { command, comment } of block.language === 'sh' ? commandsOf(block) : []) {
      const { status, output } = await spawnHotato(command.replace(/^npx hotato /, ''), cwd, env);
      expect(status, `${command}\n${output}`).toBe(comment.startsWith('exits 1') ? 1 : 0);
      statuses.push(status);
      printed = output;
    }
  }
  expect(statuses).toEqual([1, 0, 0]);
});
