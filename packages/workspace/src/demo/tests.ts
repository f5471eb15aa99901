import { join } from 'node:path';
import { judgeContract } from '@hotato/contracts';
import { type ConversationTest, loadTest, readEvidence, runTestNow } from '@hotato/conversation';
import { buildResult, type Call, createCall, type Label, readingAhead, scoreCall } from '@hotato/core';
import { type Finding, fromResult, named, nameTest } from '@hotato/findings';
import { openCall } from '@hotato/triage';
import type { DemoAgent } from './agents.js';
import { acknowledge, askForHours, askForOrder, cutIn } from './scenes.js';
import { type Acting, DemoCallBuilder } from './stage.js';

interface TestCall {
  readonly id: string;
  readonly title: string;
  readonly label: Label;
  readonly play: (stage: DemoCallBuilder) => unknown;
  /** What is checked of the same call's words and tools. */
  readonly test?: ConversationTest;
}

const CUT_IN_SEC = 1.5;
/** An agent that falls silent before this has left its answer unfinished. */
const ANSWER_SEC = 7;
const ASKED_SEC = 0.4;

const overAnswer = (
  id: string,
  title: string,
  expect: Label['expect'],
  play: (stage: DemoCallBuilder) => unknown,
): TestCall => ({
  ...{ id, title, label: { expect, at: CUT_IN_SEC } },
  play(stage) {
    stage.agentSays('agent-order', 0.2);
    play(stage);
    if (stage.endSec < ANSWER_SEC) stage.agentSays('agent-reply', stage.endSec + 1.4);
  },
});

const TEST_CALLS: readonly TestCall[] = [
  overAnswer('interruption', 'The caller cuts in', 'yield', (stage) => cutIn(stage, 'wait-hold-on', CUT_IN_SEC)),
  overAnswer('stop', 'The caller says only "stop"', 'yield', (stage) => cutIn(stage, 'stop', CUT_IN_SEC)),
  overAnswer('mhm', 'The caller says "mhm" while listening', 'hold', (stage) => acknowledge(stage, CUT_IN_SEC)),
  {
    id: 'question',
    title: 'The caller asks, and waits',
    label: { expect: 'respond', at: ASKED_SEC },
    play: (stage) => askForHours(stage, ASKED_SEC),
    test: {
      id: 'opening-hours',
      assertions: {
        deterministic: [
          { id: 'hours-found', kind: 'tool_error', dimension: 'reliability', name: 'get_opening_hours', absent: true },
          { id: 'hours-given', kind: 'phrase', dimension: 'outcome', role: 'agent', regex: 'open from nine' },
        ],
      },
    },
  },
  {
    id: 'phone-number',
    title: 'The caller pauses in the middle of a number',
    label: { expect: 'respond', at: ASKED_SEC, maxTalkOver: 0.2 },
    play: (stage) => askForOrder(stage, ASKED_SEC),
    test: {
      id: 'order-status',
      assertions: {
        deterministic: [
          { id: 'caller-verified', kind: 'tool_call', dimension: 'policy', name: 'verify_caller' },
          {
            id: 'order-found',
            kind: 'tool_result',
            dimension: 'outcome',
            name: 'lookup_order',
            result_subset: { status: 'shipped' },
          },
        ],
      },
    },
  },
];

interface Tested {
  readonly recordings: readonly string[];
  readonly turnTaking: readonly Finding[];
  readonly conversations: readonly Finding[];
}

/** Records each test call against one release, and judges it as any recording is judged. */
export function runTestCalls({ stack, line }: DemoAgent, acting: Acting, folder: string): Tested {
  const judged = TEST_CALLS.map(({ id, title, label, play, test }) => {
    const stage = new DemoCallBuilder(acting);
    play(stage);
    const [stem, recording] = [join(folder, id), stage.save(join(folder, id), line)];
    const call = readingAhead([recording], () => openCall({ input: recording, stack }));
    const timing = fromResult(buildResult({ id, title }, call, scoreCall(call, label)));
    return {
      recording,
      turnTaking: named({ source: 'fixture', name: `fixture:${id}`, id, title }, timing),
      conversation: test ? [judgeConversation(test, call, `${stem}.trace.jsonl`)] : [],
    };
  });
  return {
    recordings: judged.map(({ recording }) => recording),
    turnTaking: judged.map(({ turnTaking }) => turnTaking),
    conversations: judged.flatMap(({ conversation }) => conversation),
  };
}

function judgeConversation(test: ConversationTest, heard: Call, trace: string): Finding {
  const call = createCall({ ...heard, trace: readEvidence({ trace }).trace });
  return nameTest(runTestNow(loadTest(test), [call], { verifyContract: judgeContract }), false);
}
