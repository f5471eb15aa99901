import { HotatoError, isRecord } from '@hotato/base';
import type { Call, Snapshots } from '@hotato/core';
import type { Check, Lookup } from '../assertions/check.js';
import { toPlainData } from './plain-data.js';

/** What a call's state function returned for each lookup. */
export type Answers = ReadonlyMap<Lookup, Snapshots | null>;

const ask = ({ state }: Call, { resource, filters }: Lookup): unknown =>
  typeof state === 'function' ? state(resource, structuredClone(filters)) : null;

export function askNow(call: Call, lookup: Lookup): Snapshots | null {
  const answer = ask(call, lookup);
  if (typeof (answer as PromiseLike<unknown> | null)?.then !== 'function') return asData(answer, lookup);
  Promise.resolve(answer).catch(() => undefined);
  throw new HotatoError(
    'usage_error',
    'The state function is asynchronous. Write expect(await runConversationTest(test, call)).toPassConversationTest().',
  );
}

export async function askAll(call: Call, checks: readonly Check[]): Promise<Answers> {
  const answers = new Map<Lookup, Snapshots | null>();
  for (const { lookup } of checks) if (lookup) answers.set(lookup, asData(await ask(call, lookup), lookup));
  return answers;
}

/** How the usual drivers wrap their rows. Taken for a row, an empty answer would show that a row exists. */
const WRAPPERS = ['rows', 'data', 'Items', 'Item', 'recordset', 'docs', 'results'];
const WRAPPER_MARKS = ['rowCount', 'fields', 'error', '$metadata', 'rowsAffected', 'empty', 'meta'];

function asData(answer: unknown, { resource }: Lookup): Snapshots | null {
  const fault = (what: string): HotatoError =>
    new HotatoError(
      'usage_error',
      `For "${resource}" the state function returned ${what}. Return a row, a list of rows, { before, after } or null.`,
    );
  if (isRecord(answer)) {
    const key = WRAPPERS.find((each) => each in answer);
    if (key && (WRAPPER_MARKS.some((mark) => mark in answer) || Object.keys(answer).length === 1))
      throw fault(`a driver's whole reply, not its "${key}"`);
  }
  const data = toPlainData(answer ?? null, "The state function's answer");
  if (data === null || [data].flat().every(isRecord)) return data as Snapshots | null;
  throw fault('something that is no row');
}
