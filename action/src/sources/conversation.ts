import { loadCall } from '@hotato/api';
import { contractVerdictOf } from '@hotato/contracts';
import { callsFor, loadSuite, loadTest, type PreparedTest, runTest } from '@hotato/conversation';
import type { Call } from '@hotato/core';
import { type Check, checksOfTest } from '@hotato/results';
import { pathOf, pathsOf, textOf } from '../inputs.js';
import type { Source } from './source.js';

export const suite: Source = {
  input: 'suite',
  options: ['agent'],
  check: () => runAll(pathsOf('suite').flatMap((path) => loadSuite(path).tests)),
};

export const test: Source = {
  input: 'test',
  options: ['agent', 'audio', 'transcript', 'trace', 'state'],
  check: () =>
    runAll(
      pathsOf('test').map((path) => loadTest(path)),
      evidence(),
    ),
};

function evidence(): Call | undefined {
  const parts = { transcript: pathOf('transcript'), trace: pathOf('trace'), state: pathOf('state') };
  const audio = textOf('scenarios') ? undefined : pathOf('audio');
  if (audio) return loadCall(audio, parts);
  return Object.values(parts).some(Boolean) ? loadCall(parts) : undefined;
}

async function runAll(tests: readonly PreparedTest[], given?: Call): Promise<Check[]> {
  const agent = textOf('agent');
  const checks: Check[] = [];
  for (const each of tests) {
    const { calls, origin } = callsFor(each, given);
    const result = await runTest(each, calls, { origin, verifyContract: (folder) => contractVerdictOf(folder) });
    checks.push(...checksOfTest(result));
  }
  return checks.map((check) => (agent ? { ...check, title: `${check.title} on ${agent}` } : check));
}
