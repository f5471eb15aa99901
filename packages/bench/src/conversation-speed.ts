import { join } from 'node:path';
import { writeFile, writeJson } from '@hotato/base';
import { type BenchRow, CLI, ratioRow, timeInTurn } from './measure.js';

const TESTS = 25;
const TURNS = 10_000;

const ASSERTIONS = [
  { kind: 'phrase', regex: 'order \\d+', role: 'caller' },
  { kind: 'count', phrase: '\\S', role: 'caller', count: { min: 1 } },
  { kind: 'tool_result', name: 'refund', result_subset: { status: 'refunded' } },
  { kind: 'sequence', steps: [{ tool: 'lookup' }, { tool: 'refund' }] },
  { kind: 'latency', tool: 'refund', max_ms: 900 },
  { kind: 'pii' },
].map((assertion) => ({ id: assertion.kind, ...assertion }));

const TOOLS = ['lookup', 'refund'].map((name) => ({ name, result: { status: 'refunded' }, latency_ms: 300 }));

export function conversationSpeed(folder: string): BenchRow[] {
  const { suite, node, short, long } = timeInTurn({
    suite: [CLI, 'suite', 'run', writeSuite(folder)],
    node: ['-e', '0'],
    short: longCall(folder, TURNS),
    long: longCall(folder, 10 * TURNS),
  });
  return [
    ratioRow('`suite run` of 25 tests with 15 runs each', suite.seconds, node.seconds, '`node -e 0`', 10),
    ratioRow(
      '`assert run` on 100,000 turns and spans',
      long.seconds - node.seconds,
      short.seconds - node.seconds,
      '10,000, less start-up',
      10,
    ),
  ];
}

function writeSuite(folder: string): string {
  const tests = Array.from({ length: TESTS }, (_, index) => {
    const id = `job-${index}`;
    writeJson(join(folder, `${id}.scenario.json`), {
      kind: 'hotato.scenario',
      version: 1,
      id,
      caller: { script: [{ say: `order ${index} came broken` }, { say: 'I want my money back' }] },
      variation_matrix: { noise: ['clean', 'cafe', 'street'], speaking_rate: [0.7, 0.85, 1, 1.2, 1.4] },
      agent_mock: { tools: TOOLS },
    });
    const test = { kind: 'hotato.conversation-test', version: 1, id, scenario: `${id}.scenario.json` };
    writeJson(join(folder, `${id}.json`), { ...test, assertions: { deterministic: ASSERTIONS } });
    return `${id}.json`;
  });
  writeJson(join(folder, 'suite.json'), { kind: 'hotato.suite', version: 1, suite_id: 'bench', tests });
  return join(folder, 'suite.json');
}

function longCall(folder: string, turns: number): string[] {
  const path = (name: string): string => join(folder, `${turns}.${name}`);
  const times = [...Array(turns).keys()];
  const speak = (start: number): object => ({
    role: start % 2 ? 'agent' : 'caller',
    start,
    text: `I am asking about order ${start % 1000} today.`,
  });
  writeJson(path('said.json'), times.map(speak));
  writeFile(
    path('did.jsonl'),
    times.map((at) => JSON.stringify({ type: 'tool_call', start_sec: at, ...TOOLS[at % 2] })).join('\n'),
  );
  writeJson(path('checks.json'), { version: 1, assertions: ASSERTIONS });
  return [
    CLI,
    'assert',
    'run',
    '--assertions',
    path('checks.json'),
    '--transcript',
    path('said.json'),
    '--trace',
    path('did.jsonl'),
  ];
}
