import { type Call, HotatoError, isRecord, type Snapshots } from '@hotato/core';
import type { Check, Lookup } from '../assertions/check.js';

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

/** A driver's dates, big integers and row classes become what a state file would hold. */
function asData(answer: unknown, { resource }: Lookup): Snapshots | null {
  const data: unknown = JSON.parse(
    JSON.stringify(answer ?? null, (_, value) =>
      typeof value !== 'bigint' ? value : Number.isSafeInteger(Number(value)) ? Number(value) : String(value),
    ) ?? '0',
  );
  if (data === null || [data].flat().every(isRecord)) return data as Snapshots | null;
  throw new HotatoError(
    'usage_error',
    `The state function must return a row, a list of rows, { before, after } or null. For "${resource}" it returned something else.`,
  );
}
