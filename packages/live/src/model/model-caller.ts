import { checkValue, HotatoError, isRecord } from '@hotato/base';
import { type CallerRole, type ChatMessage, type ConversationTest, loadTest, readRole } from '@hotato/conversation';
import type { Improvised } from '@hotato/core';
import type { ScriptFunction, TestCaller } from '../dialogue/test-caller.js';
import { askNextLine, brief } from './next-line.js';
import { type CallerModelOptions, checkCallerModel, DEFAULT_TURNS } from './options.js';
import { saveScript } from './save-script.js';

// A registered symbol, since a config may hold a script from another copy of hotato.
const IMPROVISED = Symbol.for('hotato.improvised');
const SILENCE = '(The agent says nothing.)';

/** What a script returned, if a model played it. */
export const findImprovised = (result: unknown): Improvised | undefined =>
  (result as { [IMPROVISED]?: Improvised } | undefined)?.[IMPROVISED];

/**
 * A script in which a model plays the `caller` of a conversation test. Its lines are saved, for `loadScript` to play again.
 * @example
 * const call = await callAgent(agent, { script: modelCaller('refund.test.yaml', { model: 'llama3.1' }), timeout: 300 });
 * expect(call).toPassConversationTest('refund.test.yaml');
 */
export function modelCaller(
  test: string | URL | ConversationTest | CallerRole,
  options: CallerModelOptions,
): ScriptFunction {
  checkValue('The first argument of modelCaller()', test, {
    accepts: (value) => typeof value === 'string' || isRecord(value),
    wanted: 'a conversation test, its path, or { persona, goal, facts }',
  });
  checkCallerModel('modelCaller()', options);
  const isRole = typeof test === 'object' && !('assertions' in test || 'href' in test);
  const owner = isRole ? { id: 'call', caller: test } : loadTest(test as string);
  return playRole(owner.id, readRole(owner), options);
}

export function playRole(id: string, role: CallerRole, options: CallerModelOptions): ScriptFunction {
  return async (caller) => {
    const lines: string[] = [];
    const save = (): string => saveScript({ id, role, lines }, options.scripts);
    let isFinished: boolean;
    try {
      isFinished = await improvise(caller, role, options, lines);
    } catch (error) {
      if (lines.length === 0 || !(error instanceof HotatoError)) throw error;
      throw new HotatoError(error.code, `${error.message}\nThe caller's lines so far are in ${save()}.`);
    }
    if (lines.length > 0) return { [IMPROVISED]: { script: save(), isFinished } satisfies Improvised };
    throw new HotatoError(
      'call_failed',
      'The call ended before the caller had said anything, so it shows nothing. Check the agent\'s log, and the caller\'s "goal".',
    );
  };
}

/** False if it ran out of turns. */
async function improvise(
  caller: TestCaller,
  role: CallerRole,
  options: CallerModelOptions,
  lines: string[],
): Promise<boolean> {
  const messages: ChatMessage[] = [brief(role)];
  while (lines.length < (options.maxTurns ?? DEFAULT_TURNS)) {
    const { text, hasHungUp } = await caller.listen();
    if (hasHungUp) return true;
    messages.push({ role: 'user', content: text || SILENCE });
    const { say, isLast } = await askNextLine(messages, options);
    messages.push({ role: 'assistant', content: JSON.stringify({ say, hang_up: isLast }) });
    // The agent may have hung up while the model was thinking.
    if (say === '' || caller.isOver) return true;
    lines.push(say);
    await caller.say({ text: say });
    if (isLast) return true;
  }
  return false;
}
