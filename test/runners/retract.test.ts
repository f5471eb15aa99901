import { join } from 'node:path';
import { readResults } from '@hotato/findings/compare';
import { writeResults } from '@hotato/report/review';
import { retractResults } from '@hotato/reporters';
import { expect, test } from 'vitest';
import { timed } from '../../packages/workspace/src/testing/checks.js';
import { folderWith } from '../support/index.js';

test.each([
  ["a reporter's of the suite gate alone", 'inconclusive', []],
  ["a command's", 'pass', undefined],
])('after a run that fails to start, the last results, if they are %s, end as %s', (_, status, configFiles) => {
  const folder = folderWith();
  const path = join(folder, '.hotato/results.json');
  writeResults(path, [timed('cut-in', 'pass')], { config_files: configFiles });
  retractResults(folder);
  expect(readResults([path])).toMatchObject([{ status }]);
});
