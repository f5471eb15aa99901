import { dirname } from 'node:path';
import { type Document, readData } from '@hotato/base';
import { validateTestFile } from '../assertions/file.js';
import { refuseRepeatedIds, resolveWritten } from '../assertions/source.js';
import { validateSuite } from '../generated/validators.js';
import { loadTest, type PreparedTest } from './test-file.js';

export interface TestSuite {
  readonly id: string;
  readonly name: string;
  readonly requiredForRelease: boolean;
  /** With the suite's policy in place of their own. */
  readonly tests: readonly PreparedTest[];
}

export const loadSuite = (path: string): TestSuite => parseSuite(readData(path), path);

export function parseSuite(document: Document, path: string): TestSuite {
  const written = validateTestFile(document, validateSuite, 'hotato.suite');
  const { suite_id: id, name = id, required_for_release = false, inconclusive_policy: policy } = written;
  const tests = written.tests.map((relative) => loadTest(resolveWritten(dirname(path), relative)));
  refuseRepeatedIds(document, ['tests'], tests);
  return {
    id,
    name,
    requiredForRelease: required_for_release,
    tests: tests.map((test) => ({ ...test, policy: policy ?? test.policy })),
  };
}
