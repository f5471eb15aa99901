import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { explore, say } from '@hotato/api';
import { renderCall } from '@hotato/corpus';
import { fromExploration } from '@hotato/findings';
import { variedAgent } from '@hotato/live/testing';
import { writeFailurePage } from '@hotato/report/html';
import { describe, expect, test } from 'vitest';
import { folderWith, hotato, hotatoJson } from '../support/index.js';

const readTone = (path) => /<p class="verdict (\w+)"/.exec(readFileSync(path, 'utf8'))[1];

/** The party on the caller's channel speaks first and most. */
const SWAPPED = {
  durationSec: 24,
  caller: [
    { clip: 'agent-hours', at: 0.5 },
    { clip: 'agent-order', at: 12.5 },
  ],
  agent: [
    { clip: 'opening-hours', at: 9.5 },
    { clip: 'opening-hours', at: 20.5 },
  ],
};

describe('nothing looks green', () => {
  test('where nothing was checked', async () => {
    const folder = folderWith({
      'none.json': { kind: 'hotato.results', version: 1, tool_version: '0.1.0', checks: [] },
    });
    expect((await hotato('report none.json --junit j.xml --pr-comment c.md --out r.html', folder)).status).toBe(2);
    expect(readFileSync(join(folder, 'j.xml'), 'utf8')).toContain('tests="1" failures="0" errors="1"');
    expect(readFileSync(join(folder, 'c.md'), 'utf8')).toContain('hotato ERROR: nothing was checked');
    expect(readTone(join(folder, 'r.html'))).toBe('doubt');
  });

  test('where the channels look swapped', async () => {
    const folder = folderWith({ 'call.wav': renderCall(SWAPPED) });
    const { json } = await hotatoJson('autopsy call.wav', folder);
    expect(json).toMatchObject({ looks_swapped: true, scorable: true, incidents: [] });
    expect(readTone(join(folder, json.report_path))).toBe('doubt');
  });

  test('where an exploration found nothing, and the test asked for a failure', async () => {
    const found = await explore(variedAgent({ replies: [[3], [4]] }), {
      script: [say('just-thursday')],
      sounds: ['backchannel'],
    });
    expect(found.status).toBe('pass');
    const finding = { ...fromExploration(found), status: 'fail', terms: { isNegated: true } };
    expect(readTone(writeFailurePage(folderWith(), { finding, assertion: 'expect(found).not' }).path)).toBe('bad');
  });
});
