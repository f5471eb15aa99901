import { type Reliability, reliabilityOf } from '@hotato/base';
import type { ConversationResult } from '@hotato/conversation';
import type { Origin } from '@hotato/schema';

/** By exit code. */
export const TEST_STATUS = ['pass', 'fail', 'refuse'] as const;

export const MOCK_NOTICE = "Simulated: this tested the scenario's script and mock, and no agent.";

/** One simulated test is enough to mark a suite. */
export const findSuiteOrigin = (results: readonly ConversationResult[]): Origin =>
  results.some(({ origin }) => origin === 'simulated') ? 'simulated' : 'real';

/** Over all runs of all tests. */
export const measureSuite = (results: readonly ConversationResult[]): Reliability =>
  reliabilityOf(results.flatMap(({ runs }) => runs.map(({ status }) => status === 'pass'))) as Reliability;
