import { nextCut, renderCall } from '@hotato/corpus';
import { expect } from 'vitest';
import { expectToFitSchema, hotatoJson, interruption } from './index.js';

/** The least that a patch holds. */
export const PATCH = {
  kind: 'patch',
  stack: 'livekit',
  plan_decision: 'propose_one_step',
  config_patchable: false,
  change: null,
  artifact: null,
};

const made = new Map();

/** Each `take` is another call: the agent's speech starts a little later. It stops `stopAfter` the caller, or never. */
export function take(clip, stopAfter, number = 0, line = {}) {
  const key = JSON.stringify([clip, stopAfter, number, line]);
  const speech = { clip: 'agent-hours', at: 0.2 + 0.013 * number };
  const agent = [{ ...speech, until: stopAfter === null ? undefined : nextCut(speech, 2 + stopAfter) }];
  if (!made.has(key)) made.set(key, renderCall({ durationSec: 6, caller: [{ clip, at: 2 }], agent, line }));
  return made.get(key);
}

const yielding = (stopAfter) => ({ expect: 'yield', audio: (number) => take('wait-hold-on', stopAfter, number) });
const holding = (stopAfter, line) => ({ expect: 'hold', audio: (number) => take('mhm', stopAfter, number, line) });
const silence = interruption({ clip: null });

/** What an agent does in a check. */
const DOES = {
  stops: yielding(0.3),
  lags: yielding(1.5),
  misses: yielding(null),
  holds: holding(null),
  flinches: holding(0.3),
  echoes: holding(0.3, { echo: { db: -12, delaySec: 0.12 } }),
  unscorableYield: { expect: 'yield', audio: () => silence },
  unscorableHold: { expect: 'hold', audio: () => silence },
};

export const toLabel = (id, expect, bounds = {}) => ({
  id,
  category: expect === 'yield' ? 'should_yield' : 'should_not_yield',
  caller_onset_sec: 2,
  expected: { yield: expect === 'yield', max_time_to_yield_sec: expect === 'yield' ? 1 : null, ...bounds },
});

/** The files of a folder of fixtures, from what the agent does in each. A folder named `after` has takes of its own. */
export const fixtures = (root, checks) =>
  Object.fromEntries(
    Object.entries(checks).flatMap(([id, does], at) => [
      [`${root}/scenarios/${id}.json`, toLabel(id, DOES[does].expect)],
      [`${root}/audio/${id}.example.wav`, DOES[does].audio(2 * at + Number(root === 'after'))],
    ]),
  );

/** A command's JSON, once it is known to fit its schema and to agree with the exit code. */
export async function checkedJson(command, folder, schema) {
  const { status, json } = await hotatoJson(command, folder);
  expectToFitSchema(json, json.ok === false ? 'error' : schema);
  expect(json.exit_code).toBe(status);
  return json;
}

/** An event as the Python tool writes it: with no bounds, terms or codes. */
export const pythonEvent = (id, yields, verdict, more = {}) => ({
  event_id: id,
  expected_yield: yields,
  verdict: { passed: false, seconds_to_yield: null, talk_over_sec: 0.4, reasons: ['in other words'], ...verdict },
  measurements: { caller_onset_sec: 2 },
  ...more,
});

export const pythonRun = (...events) => ({
  tool: 'hotato',
  mode: 'suite',
  stack: 'vapi',
  events,
  exit_code: Number(events.some(({ verdict }) => !verdict.passed)),
});
