import type { ConversationResult, Origin } from '@hotato/conversation';

/** By exit code. */
export const TEST_STATUS = ['pass', 'fail', 'refuse'] as const;

export const MOCK_NOTICE = "Simulated: this tested the scenario's script and mock, and no agent.";

/** One simulated test is enough to mark a suite. */
export const originOf = (results: readonly ConversationResult[]): Origin =>
  results.some(({ origin }) => origin === 'simulated') ? 'simulated' : 'real';
