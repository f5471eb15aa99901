import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { callAgent, pcmSocket, say, twilioStream, vapiCall } from '@hotato/api';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runAction } from '../support/action.js';
import { BIN, fixtureFiles, folderWith, nodeAsync, spawnHotato } from '../support/index.js';

const SECRET = 'Zq7sEcrEt';
const ADDRESS = `wss://me:${SECRET}@agent.test/media/${SECRET}?key=${SECRET}`;

/** Answers every request with `status`, and quotes its path as web frameworks do. Returns its host and port. */
async function serveRefusals(status) {
  const server = createServer(({ url }, response) =>
    response.writeHead(status, { location: url }).end(JSON.stringify({ message: `Cannot POST ${url}` })),
  ).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

test.each([
  ['pull --stack vapi --api-kye=$', 'unknown option "--api-kye". Did you mean "--api-key"?'],
  ['--api-key $ pull', 'unknown option "--api-key".'],
  ['run --agent-ulr=@', 'Did you mean "--agent-url"?'],
  ['contract $', 'unknown command [hidden'],
  ['contract verfy', 'unknown command "verfy". Did you mean "verify"?'],
  ['connect $', '<stack> cannot be [hidden'],
  ['describe $', 'no command [hidden'],
  ['run --suite $', 'no suite [hidden'],
  ['run --onset @', '--onset cannot be [hidden'],
  ['run --onset 1,5', '--onset cannot be "1,5".'],
  ['run --expect yeild', '--expect cannot be "yeild".'],
  ['run --suite --results @', '--results takes a path on this machine'],
  ['autopsy @', '"autopsy" takes a path on this machine'],
  ['pin $', 'names no incident'],
  ['jest --hotato-suite-agent-url @', 'needs its value after "="'],
  ['jest --hotato-suite-agent-url:@', '--hotato-suite-agent-url… is not a hotato flag'],
])('"%s" is refused with no secret', async (command, message) => {
  const folder = folderWith();
  const { status, output } = await spawnHotato(command.replace('@', ADDRESS).replace('$', SECRET), folder);
  expect([status, output, readdirSync(folder)]).toEqual([2, expect.stringContaining(message), []]);
  expect(output).not.toContain(SECRET);
});

test.each([
  [404, `/media/${SECRET}/`, /HTTP 404.*Compare the path.*2 parts and ends with a slash/],
  [200, '', /HTTP 200.*has no path/],
  [401, `/?key=${SECRET}`, /HTTP 401.*Check any token/],
  [302, `/${SECRET}`, /HTTP 302.*give the final address/],
])('an agent that answers %i gets advice that holds no secret', async (status, path, advice) => {
  const host = await serveRefusals(status);
  const { output } = await nodeAsync([BIN, 'run', '--suite', '--agent-url', `ws://${host}${path}`], folderWith());
  expect(output).toContain(`Cannot reach the agent at ws://${host}: `);
  expect(output).toMatch(advice);
  expect(output).not.toContain(SECRET);
});

test("the Action's log, summary and results hold no secret from its inputs", async () => {
  const host = await serveRefusals(404);
  const { status, log, summary, results } = await runAction(folderWith(fixtureFiles(0.3)), {
    inputs: {
      scenarios: 'own/scenarios',
      audio: 'own/audio',
      'agent-url': `ws://${host}/media/${SECRET}`,
      'comment-pr': SECRET,
      contracts: ADDRESS,
      results: ADDRESS,
      baseline: ADDRESS,
    },
  });
  expect([status, log]).toEqual([2, expect.stringContaining('HTTP 404')]);
  expect(log + summary + JSON.stringify(results)).not.toContain(SECRET);
});

test("a judge's words about its path are not repeated", async () => {
  const host = await serveRefusals(404);
  const folder = folderWith({
    'r.json': {
      version: 1,
      rubrics: [{ id: 'kind', kind: 'judge_rubric', criterion: 'The agent is kind.', evidence: ['transcript'] }],
    },
    't.json': [{ role: 'agent', text: 'Hello.' }],
  });
  const command = `rubric run --rubrics r.json --transcript t.json --judge-model m --judge-endpoint http://${host}/${SECRET}`;
  const { output } = await nodeAsync([BIN, ...command.split(' ')], folder);
  expect(output).toContain('answered 404 (Cannot POST /…)');
  expect(output).not.toContain(SECRET);
});

test("Vapi's words about its path are not repeated", async () => {
  vi.stubEnv('HOTATO_DRIVE_OPT_IN', '1');
  onTestFinished(() => vi.unstubAllEnvs());
  const baseUrl = `http://${await serveRefusals(404)}/${SECRET}`;
  const call = callAgent(vapiCall({ assistantId: 'a', apiKey: 'key', baseUrl }), { script: [say('wait-hold-on')] });
  await expect(call).rejects.toThrow('it answered 404 (Cannot POST /…).');
});

test('a call that is placed is named by host and port alone', () => {
  expect([twilioStream(ADDRESS).name, pcmSocket(ADDRESS).name]).toEqual(['wss://agent.test', 'wss://agent.test']);
});
