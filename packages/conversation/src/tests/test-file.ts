import { dirname } from 'node:path';
import { checkValue, type Document, HotatoError, isRecord, readData } from '@hotato/base';
import { pathOf } from '@hotato/core';
import type { ConversationTestFile, Dimension, Rubric, SuccessCondition } from '@hotato/schema';
import { type AssertionFile, validateTestFile } from '../assertions/file.js';
import { prepareAssertions } from '../assertions/prepare.js';
import { refuseRepeatedIds, resolveWritten } from '../assertions/source.js';
import { validateConversationTest } from '../generated/validators.js';
import { toPlainData } from '../queries/plain-data.js';
import type { ScenarioChanges } from '../scenarios/scenario.js';

/** What one conversation must show. It has the fields of a test file, but needs no `kind` or `version`. */
export interface ConversationTest extends Omit<ConversationTestFile, 'kind' | 'version'> {
  readonly kind?: ConversationTestFile['kind'];
  readonly version?: ConversationTestFile['version'];
}

/**
 * A test that is ready to run.
 * @internal
 */
export interface PreparedTest extends AssertionFile {
  readonly id: string;
  /** Undefined for a test written inline. */
  readonly path?: string;
  /** Equal for two readings of one test. */
  readonly fingerprint: string;
  readonly agent?: string;
  readonly scenarioPath?: string;
  readonly scenarioChanges?: ScenarioChanges;
  readonly caller?: object;
  readonly rubrics: readonly Rubric[];
  readonly repetitions: number;
  readonly required: readonly SuccessCondition[];
  readonly reportDimensions: readonly Dimension[];
}

export function loadTest(test: string | URL | ConversationTest): PreparedTest {
  checkValue('The test', test, {
    accepts: (value) => (typeof value === 'string' && value !== '') || isRecord(value),
    wanted: 'the path of a test file, or a test as an object',
  });
  if (typeof test === 'string' || 'href' in test) {
    const path = pathOf(test) as string;
    return parseTest(readData(path), path);
  }
  // Below an assertion's own fields, undefined would be a condition that always holds.
  const value = toPlainData(
    { kind: 'hotato.conversation-test', version: 1, ...test },
    'The test',
    (path) => path.length > 4,
  );
  return parseTest({ value, placeOf: () => 'The inline test' });
}

export function parseTest(document: Document, path?: string): PreparedTest {
  const written = validateTestFile(document, validateConversationTest, 'hotato.conversation-test');
  const { id, agent, caller, scenario, repetitions = 1, inconclusive_policy: policy, success } = written;
  const { deterministic = [], rubric = [] } = written.assertions;
  if (deterministic.length + rubric.length === 0) {
    const place = document.placeOf(['assertions']);
    throw new HotatoError('invalid_file', `${place}: the test checks nothing. Add an assertion under "deterministic".`);
  }
  refuseRepeatedIds(
    document,
    ['assertions', 'rubric'],
    rubric,
    deterministic.map((each) => each.id),
  );
  const folder = dirname(path ?? '.');
  return {
    id,
    path,
    fingerprint: JSON.stringify(written),
    agent,
    caller,
    scenarioPath: scenario && resolveWritten(folder, scenario),
    assertions: prepareAssertions(document, ['assertions', 'deterministic'], deterministic, folder),
    rubrics: rubric,
    repetitions,
    policy,
    required: success?.required ?? ['all_deterministic_assertions_pass'],
    reportDimensions: success?.report_dimensions ?? [],
  };
}
