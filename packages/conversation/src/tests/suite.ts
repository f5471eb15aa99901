import { dirname } from 'node:path';
import { type Document, type Reliability, readData, reliabilityOf } from '@hotato/base';
import type { ExitCode } from '@hotato/core';
import type { InconclusivePolicy } from '../assertions/assertion.js';
import { validateTestFile } from '../assertions/file.js';
import { refuseRepeatedIds } from '../assertions/ids.js';
import { resolveWritten } from '../assertions/source.js';
import { validateSuite } from '../generated/validators.js';
import type { ConversationResult } from './result.js';
import { loadTest, type PreparedTest } from './test-file.js';

interface Written {
  readonly suite_id: string;
  readonly name?: string;
  readonly required_for_release?: boolean;
  readonly inconclusive_policy?: InconclusivePolicy;
  readonly tests: readonly string[];
}

export interface TestSuite {
  readonly id: string;
  readonly name: string;
  readonly requiredForRelease: boolean;
  readonly policy?: InconclusivePolicy;
  /** With the suite's policy in place of their own. */
  readonly tests: readonly PreparedTest[];
}

export interface SuiteResult {
  readonly suite: TestSuite;
  readonly results: readonly ConversationResult[];
  /** Over all runs of all tests. */
  readonly reliability: Reliability;
  readonly exitCode: ExitCode;
}

export const loadSuite = (path: string): TestSuite => parseSuite(readData(path), path);

export function parseSuite(document: Document, path: string): TestSuite {
  const written = validateTestFile<Written>(document, validateSuite, 'hotato.suite');
  const { suite_id: id, name = id, required_for_release = false, inconclusive_policy: policy } = written;
  const tests = written.tests.map((relative) => loadTest(resolveWritten(dirname(path), relative)));
  refuseRepeatedIds(document, ['tests'], tests);
  return {
    id,
    name,
    requiredForRelease: required_for_release,
    policy,
    tests: tests.map((test) => ({ ...test, policy: policy ?? test.policy })),
  };
}

export function summariseSuite(suite: TestSuite, results: readonly ConversationResult[]): SuiteResult {
  const passes = results.flatMap(({ runs }) => runs.map(({ exitCode }) => exitCode === 0));
  const exitCode = Math.max(...results.map((result) => result.exitCode)) as ExitCode;
  return { suite, results, reliability: reliabilityOf(passes) as Reliability, exitCode };
}
