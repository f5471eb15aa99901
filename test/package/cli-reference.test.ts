import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MARK, renderCliReference } from '../support/cli-reference.js';
import { ROOT } from '../support/index.js';

const PAGE = join(ROOT, 'docs/reference/cli.md');

// To accept a change: npm test -- cli-reference --update
test('docs/reference/cli.md is as the commands declare it', async () => {
  const [introduction] = readFileSync(PAGE, 'utf8').split(MARK);
  await expect(`${introduction}${MARK}\n\n${renderCliReference()}`).toMatchFileSnapshot(PAGE);
});
