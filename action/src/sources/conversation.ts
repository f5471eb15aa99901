import { loadCall } from '@hotato/api';
import { HotatoError } from '@hotato/base';
import { contractVerdictOf } from '@hotato/contracts';
import { callsFor, loadSuite, loadTest, type PreparedTest, runTest } from '@hotato/conversation';
import type { Call } from '@hotato/core';
import { liveCallsFor } from '@hotato/live';
import { type Check, checksOfTest } from '@hotato/results';
import { pathOf, pathsOf, textOf } from '../inputs.js';
import { isLive, liveSettings } from '../live.js';
import type { Source } from './source.js';

const SCENARIO_INPUTS = ['agent-url', 'agent-wait', 'transport', 'concurrency', 'timeout', 'pass-rate'];

export const suite: Source = {
  input: 'suite',
  options: ['agent', ...SCENARIO_INPUTS],
  check: () => runAll(pathsOf('suite').flatMap((path) => loadSuite(path).tests)),
};

export const test: Source = {
  input: 'test',
  options: ['agent', 'audio', 'transcript', 'trace', 'state', ...SCENARIO_INPUTS],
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
  if (given && isLive() && !['contracts', 'scenarios', 'suite'].some((input) => textOf(input)))
    throw new HotatoError(
      'mode_conflict',
      '"agent-url" would not be called, since "test" has the evidence of a call. Remove one or the other.',
    );
  const live = given ? undefined : await liveSettings();
  const checks: Check[] = [];
  for (const each of tests) {
    const { calls, origin } = live ? await liveCallsFor(each, live) : callsFor(each, given);
    const result = await runTest(each, calls, {
      origin,
      passRate: live?.passRate,
      verifyContract: (folder) => contractVerdictOf(folder),
    });
    checks.push(...checksOfTest(result));
  }
  return checks.map((check) => (agent ? { ...check, title: `${check.title} on ${agent}` } : check));
}
