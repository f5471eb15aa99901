import { isNativeError } from 'node:util/types';
import { isRecord, type OptionRule } from '@hotato/base';
import type { AskTest } from '../endpoint.js';
import { toPlainJson } from '../plain-data.js';

/** Answers one of the agent's client-side tools. It returns plain data, or a promise of that, and throws to fail. */
export type ToolHandler = (
  // biome-ignore lint/suspicious/noExplicitAny: so that a handler may name the type of its arguments
  args: any,
) => unknown;

export interface ToolQuestion {
  readonly name: string;
  readonly args: Record<string, unknown>;
}

/** `text` is what the agent is sent. */
export type ToolAnswer = { readonly result: unknown; readonly text: string } | { readonly error: string };

export const CLIENT_TOOLS: OptionRule = {
  accepts: (value) => isRecord(value) && Object.values(value).every((each) => typeof each === 'function'),
  wanted: "an object with a function under each tool's name",
};

/** The test's side of client-side tools. */
export function answerWith(tools: Readonly<Record<string, ToolHandler>> = {}): AskTest {
  return async (question): Promise<ToolAnswer> => {
    const { name, args } = question as ToolQuestion;
    if (!Object.hasOwn(tools, name)) return { error: 'The test has no handler for this tool. Add one to "tools".' };
    try {
      return toAnswer(await tools[name]?.(args));
    } catch (thrown) {
      const said = isNativeError(thrown) || isRecord(thrown) ? thrown.message : thrown;
      return { error: (typeof said === 'string' && said.trim()) || 'The tool failed.' };
    }
  };
}

function toAnswer(result: unknown): ToolAnswer {
  if (result === undefined) return { result, text: 'The tool ran, and returned nothing.' };
  const json = toPlainJson(result);
  if (json === undefined)
    return { error: "The tool's result is not plain data. Have its handler return only what JSON can hold." };
  return { result: JSON.parse(json), text: typeof result === 'string' ? result : json };
}

/** For a vendor that has no field for a tool's failure. */
export const toToolOutput = (answer: ToolAnswer): string =>
  'error' in answer ? JSON.stringify({ error: answer.error }) : answer.text;
