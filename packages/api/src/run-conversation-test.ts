import { BOOLEAN, checkOptions, checkValue, OBJECT, PASS_RATE } from '@hotato/base';
import { judgeContract } from '@hotato/contracts';
import {
  type ConversationResult,
  type ConversationTest,
  type JudgeOptions,
  loadTest,
  runTest,
} from '@hotato/conversation';
import { type Call, isCall } from '@hotato/core';

/** Who judges a conversation test, and what it takes to pass. */
export interface ConversationOptions {
  /** Who judges the test's rubrics. Without it, none is asked. */
  readonly judge?: JudgeOptions;
  /** Lets the rubrics decide the verdict too. They are otherwise advisory. */
  readonly gateJudge?: boolean;
  /** The share of calls that must pass, up to 1, which is the default. */
  readonly passRate?: number;
}

/**
 * Runs a conversation test that has to wait, for an asynchronous `state` function or for a judge.
 * @example
 * const result = await runConversationTest('refund.yaml', call, { judge: { model: 'llama3.1' } });
 * expect(result).toPassConversationTest();
 */
export async function runConversationTest(
  test: string | URL | ConversationTest,
  call: Call | readonly Call[],
  options: ConversationOptions = {},
): Promise<ConversationResult> {
  checkOptions('runConversationTest()', options, { judge: OBJECT, gateJudge: BOOLEAN, passRate: PASS_RATE });
  // Not flat(), which would drop a hole in the list and so raise the pass rate.
  const calls: Call[] = Array.isArray(call) ? Array.from(call) : [call];
  checkValue('The second argument of runConversationTest()', call, {
    accepts: () => calls.length > 0 && calls.every(isCall),
    wanted: 'a call from loadCall(), or a list of them',
  });
  return runTest(loadTest(test), calls, { ...options, verifyContract: (folder) => judgeContract(folder) });
}
