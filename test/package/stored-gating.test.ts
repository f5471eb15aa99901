import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readResults } from '@hotato/findings/compare';
import { readLoopState, readPatch, readPolicy } from '@hotato/ladder';
import { expect, test } from 'vitest';
import { addFiles, folderWith, hotato, hotatoJson, ROOT } from '../support/index.js';

// The files in test/stored/ are never written again. If a test here fails, fix the reader.
const LADDER = join(ROOT, 'test/stored/ladder');

test('a signed contract is still trusted by its public key, with its label record, assertions and trace', async () => {
  const folder = folderWith();
  cpSync(join(ROOT, 'test/stored/signed'), folder, { recursive: true });
  const keyId = readdirSync(join(folder, 'keys'))
    .find((name) => name.endsWith('.pub'))
    ?.replace('.pub', '');
  const verify = async () => (await hotatoJson('contract verify contracts --trusted-keys keys', folder)).json.results;
  expect(await verify()).toMatchObject([
    {
      id: 'reviewed',
      passed: true,
      authenticity: 'authenticated',
      signatures: [
        { covers: 'seal', key_id: keyId },
        { covers: 'label', key_id: keyId, reviewer: 'reviewer-1' },
      ],
      assertions: { results: [{ id: 'looked-up', status: 'PASS' }] },
    },
  ]);

  const trace = 'contracts/reviewed.hotato/traces/voice_trace.jsonl';
  addFiles(folder, { [trace]: readFileSync(join(folder, trace), 'utf8').replace('B-204', 'B-205') });
  expect(await verify()).toMatchObject([{ passed: false, authenticity: 'tampered' }]);
});

test('a results file keeps its terms, clues and evidence tiers', () => {
  expect(readResults([join(LADDER, 'results.json')], { isOwn: true })).toMatchObject([
    { subject: { id: 'backchannel' }, status: 'pass', terms: { label: { expect: 'hold' } } },
    {
      subject: { id: 'late-stop' },
      status: 'fail',
      terms: { label: { expect: 'yield', within: 1 }, passRate: 1 },
      clues: { problem: 'slow-yield' },
      vector: { capture_origin: 'recording', score_integrity: 'scored_here' },
    },
  ]);
});

test('a plan still gives the change of its patch', async () => {
  const { changes, artifact } = readPatch(join(LADDER, 'patch.json'));
  expect(changes).toMatchObject([{ from: 1.5, to: 1.4 }]);
  expect((await hotatoJson('patch plan.json', LADDER)).json).toMatchObject({
    changes,
    artifact: { source_edit: artifact?.source_edit },
  });
});

test('a policy, tolerances and the state of a loop still say what they said', async () => {
  expect(readPolicy(join(LADDER, 'policy.yaml'))).toMatchObject({
    targets: { failed_count: 'decrease' },
    guardrails: { max_not_scorable: 0, require_yield_fixture: true },
  });
  const slower = JSON.parse(readFileSync(join(LADDER, 'results.json'), 'utf8'));
  slower.checks[1].measurements[0].value *= 1.2;
  const now = join(folderWith({ 'now.json': slower }), 'now.json');
  expect(await hotato(['baseline', 'check', 'tolerances.yaml', 'results.json', now], LADDER)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('allowed: +10%'),
  });
  expect(readLoopState(join(LADDER, 'loop-state.json'))?.fixtures).toMatch(/ladder[/\\]own$/);
});
