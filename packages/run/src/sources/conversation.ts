import { portablePath, reportProgress } from '@hotato/base';
import { judgeContract } from '@hotato/contracts';
import {
  callsFor,
  type JudgeOptions,
  type PreparedTest,
  readAssertionFile,
  runAssertions,
  runTest,
} from '@hotato/conversation';
import type { Call } from '@hotato/core';
import { type Finding, fromAssertions, nameTest } from '@hotato/findings';
import { liveCallsFor } from '@hotato/live';
import type { InconclusivePolicy } from '@hotato/schema';
import type { CheckContext } from '../run-checks.js';

interface Given {
  /** The files of the call's evidence and the agent's name, which tell this run of a test from another. */
  readonly names?: readonly (string | undefined)[];
}

const toVariant = ({ names = [] }: Given): string | undefined =>
  names.flatMap((name) => (name ? portablePath(name) : [])).join(', ') || undefined;

export interface TestsSource extends Given {
  readonly kind: 'tests';
  readonly tests: readonly PreparedTest[];
  /** Without it, each test's scenario is played. */
  readonly call?: Call;
  readonly passRate?: number;
  readonly judge?: JudgeOptions;
  readonly gateJudge?: boolean;
}

export interface AssertionsSource extends Given {
  readonly kind: 'assertions';
  readonly path: string;
  /** For a bundled file, whose path differs from one install to the next. */
  readonly shownAs?: string;
  readonly call: Call;
  /** In place of the file's own. */
  readonly policy?: InconclusivePolicy;
}

export async function checkTests(
  { tests, call, judge, gateJudge, ...source }: TestsSource,
  { live }: CheckContext,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const test of tests) {
    reportProgress(`Running tests: ${findings.length} of ${tests.length}`);
    const { calls, origin } = live && !call ? await liveCallsFor(test, live) : callsFor(test, call);
    const passRate = source.passRate ?? (call ? undefined : live?.passRate);
    findings.push(
      nameTest(
        await runTest(test, calls, { origin, passRate, judge, gateJudge, verifyContract: judgeContract }),
        !call,
        toVariant(source),
      ),
    );
  }
  return findings;
}

export function checkAssertions({ path, shownAs = path, call, policy, names }: AssertionsSource): Finding[] {
  const file = readAssertionFile(path);
  const run = runAssertions({ ...file, policy: policy ?? file.policy }, call, {
    defaultPolicy: 'report',
    verifyContract: judgeContract,
  });
  return fromAssertions(run, call, shownAs, toVariant({ names }));
}
