import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { requireRecording, sha256 } from '@hotato/core';
import { afterAll, expect, test, vi } from 'vitest';
import { callAgent, inProcess, loadScript, modelCaller } from '../index.js';
import { serveChat, talkingAgent } from '../testing/index.js';

const ROLE = { persona: 'in a hurry', goal: 'get a refund', facts: { order: '4471' } };
const REPLIES = [['How can I help?'], ['Could you tell me the number of your order?'], ['That is refunded. Goodbye.']];
const root = mkdtempSync(join(tmpdir(), 'hotato-scripts-'));
afterAll(() => rmSync(root, { recursive: true }));

const line = (say, hang_up = false) => JSON.stringify({ say, hang_up });
const linesOf = ({ transcript }) => transcript.filter(({ role }) => role === 'caller').map(({ text }) => text);

async function play(answers, options = {}, replies = REPLIES) {
  await using model = await serveChat(answers);
  const [agent, scripts] = [inProcess(await talkingAgent({ replies })), mkdtempSync(join(root, 'call-'))];
  const script = modelCaller(ROLE, { model: 'actor', endpoint: model.url, scripts, ...options });
  const call = await callAgent(agent, { script }).catch((error) => error);
  return { call, agent, scripts, requests: model.requests };
}

test.for(['ollama', 'openai'])(
  'a model on %s plays the caller, and its lines replay with no model',
  async (provider) => {
    vi.stubEnv('HOTATO_CALLER_API_KEY', 'a-key');
    const { call, agent, requests } = await play([line('I want a refund.'), line('It is: "4471"', true)], { provider });
    expect(linesOf(call)).toEqual(['I want a refund.', 'It is: "4471"']);
    expect(call.transcript.at(-1).text).toMatch(/good.?bye/i);
    const { messages } = requests[1].body;
    expect(messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'user']);
    expect(messages[0].content).toContain(JSON.stringify(ROLE));
    expect(messages[3].content).toMatch(/tell me the number/i);
    expect(requests[1].headers.authorization).toBe('Bearer a-key');

    const again = await callAgent(agent, { script: loadScript(call.live.improvised.script) });
    expect(sha256(requireRecording(again).sides.agent.input)).toBe(sha256(requireRecording(call).sides.agent.input));
  },
);

test('it stops at the limit on turns, and takes bare words for a line', async () => {
  const { call, requests } = await play(['<think>Hm.</think> Hello?', '"Hello?"', 'Hello?'], { maxTurns: 2 });
  expect([linesOf(call), requests.length, call.live.improvised.isFinished]).toEqual([['Hello?', 'Hello?'], 2, false]);
});

test('it stops when the agent hangs up', async () => {
  const { call, requests } = await play([line('Hello'), line('Hello')], {}, [
    REPLIES[0],
    ['Goodbye.', { hangUp: true }],
  ]);
  expect([requests.length, call.live.improvised.isFinished]).toEqual([1, true]);
});

test.for([
  ['{"say": ', 'is not JSON with "say" and "hang_up"'],
  ['{"say": 7}', 'is not JSON with "say" and "hang_up"'],
  [line('...'), 'has no words to say'],
  [line('and '.repeat(200)), 'is over 500 characters long'],
  [undefined, 'answered 500'],
])('the answer %j ends the call with no result, and keeps the lines before it', async ([answer, words]) => {
  const { call: error, scripts } = await play([line('I want a refund.'), answer]);
  const [saved] = readdirSync(scripts);
  expect(error).toMatchObject({ code: 'backend_unavailable', message: expect.stringContaining(words) });
  expect(error.message).toContain(saved);
  expect(readFileSync(join(scripts, saved), 'utf8')).toContain('- say: I want a refund.');
});

test('a model that says nothing at all gives no call to pass a test with', async () => {
  expect((await play([line('', true)])).call.message).toContain('before the caller had said anything');
});

test.for([
  [{ persona: 'in a hurry' }, { model: 'actor' }, 'has no "goal"'],
  [ROLE, {}, '"model" in modelCaller() must be the name of a model'],
  [ROLE, { model: 'actor', maxTurns: 0 }, 'a whole number from 1 to 50'],
  [ROLE, { model: 'actor', endpoint: 'https://models.example' }, 'egressOptIn: true'],
])('%j with %j is refused before any call', ([role, options, words]) => {
  expect(() => modelCaller(role, options)).toThrow(words);
});
