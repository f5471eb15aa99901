import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { runAction } from '../support/action.js';
import { configWith, inProcessAgent } from '../support/config.js';
import { contractWith, pinnedBug } from '../support/contracts.js';
import { addFiles, example, hotato, hotatoJson, interruption, nodeAsync, ROOT, spawnHotato } from '../support/index.js';
import { screen } from '../support/screen.js';

const VERIFY = 'contract verify contracts';
const FIXED = configWith(`agent: ${inProcessAgent()}`);
const DEAF = configWith(`agent: ${inProcessAgent('false')}`);

/** Its stored recording fails, so only a live call can pass. */
function project(files) {
  const { cwd } = pinnedBug();
  addFiles(cwd, files);
  return cwd;
}

test('--live calls the agent of the config, which is not read without it', async () => {
  const cwd = project({ 'hotato.config.ts': FIXED, 'deaf.config.ts': DEAF });
  expect(await hotatoJson(`${VERIFY} --live`, cwd)).toMatchObject({ status: 0, json: { evidence: 'live' } });
  expect(await hotatoJson(`${VERIFY} --config deaf.config.ts`, cwd)).toMatchObject({
    status: 1,
    json: { evidence: 'live' },
  });
  addFiles(cwd, { 'hotato.config.ts': 'throw new Error("It was read.")' });
  expect(await hotatoJson(VERIFY, cwd)).toMatchObject({ status: 1, json: { evidence: 'recording' } });
});

test('a pin suggests --live where there is a config', async () => {
  const cwd = project({ 'hotato.config.ts': FIXED, 'call.wav': interruption({ stopAfter: null }) });
  expect((await hotato('pin call.wav#1', cwd)).stdout).toMatch(/hotato contract verify contracts --live\n$/);
});

test.each([
  [
    'TypeScript that imports more of it',
    {
      'hotato.config.ts': configWith('agent', "import { agent } from './src/agent.js';"),
      'src/agent.ts': `import { inProcess, type Transport } from 'hotato';
        enum Mode { Clears }
        export const agent: Transport = ${inProcessAgent('Mode.Clears === 0')};`,
    },
  ],
  [
    'CommonJS',
    {
      'hotato.config.cjs': `const { inProcess } = require('hotato'); module.exports = { agent: ${inProcessAgent()} };`,
    },
  ],
  [
    'an async function of the settings',
    { 'hotato.config.mjs': configWith(`agent: async () => ${inProcessAgent()}`, 'await null;') },
  ],
  ['UTF-16 with CRLF', { 'hotato.config.ts': Buffer.from(`\ufeff${FIXED.replaceAll('\n', '\r\n')}`, 'utf16le') }],
])('a config may be %s', async (_, files) => {
  expect(await hotato(`${VERIFY} --live`, project(files))).toMatchObject({ status: 0, stderr: '' });
});

test('a bad config gets exit 2, the place and the next step', async () => {
  const sources = [
    'export default {\n  agent: ,\n};',
    "import 'no-such-package';",
    'export const agent = 1;',
    'export default {};',
    "export default { agent: 'ws://127.0.0.1:3000' };",
    configWith(`agent: ${inProcessAgent()}, sever: {}`),
    configWith(`agent: ${inProcessAgent()}, server: { command: 'npm start' }`),
    configWith(`agent: ${inProcessAgent()}, server: { command: 'npm start', port: 3000, cwd: 'nowhere' }`),
    configWith("agent: twilioStream('localhost:3000')"),
    configWith('agent: () => undefined'),
    configWith("agent: () => { throw new Error('Bad key ' + process.env.MY_API_KEY); }"),
    configWith("agent: inProcess(() => () => { throw new TypeError('No such session'); })"),
  ];
  const screens = [];
  for (const source of sources)
    screens.push(
      screen(await hotato(`${VERIFY} --live`, project({ 'hotato.config.ts': source }), { MY_API_KEY: 'hush-hush' })),
    );
  expect(screens.join('\n')).toMatchInlineSnapshot(`
    "[stderr] hotato: hotato.config.ts cannot be loaded. hotato.config.ts:2: ParseError: Unexpected token. Fix that, and run again.
    [exit 2]
    [stderr] hotato: hotato.config.ts cannot be loaded. hotato.config.ts:1: Cannot find module 'no-such-package'. Check the import, and that the project's packages are installed.
    [exit 2]
    [stderr] hotato: hotato.config.ts has no default export. Write: export default defineConfig({ agent: twilioStream(url) })
    [exit 2]
    [stderr] hotato: hotato.config.ts has no "agent", so there is nothing to call. Write: export default defineConfig({ agent: twilioStream(url) })
    [exit 2]
    [stderr] hotato: "agent" in hotato.config.ts must be a transport, such as twilioStream(url), or a function that returns one, not the text that was given.
    [exit 2]
    [stderr] hotato: hotato.config.ts has no option "sever". Did you mean "server"?
    [exit 2]
    [stderr] hotato: "port" in the server of hotato.config.ts must be the number of the port that it listens on, not undefined.
    [exit 2]
    [stderr] hotato: The server of hotato.config.ts cannot start in nowhere, which is no folder. Check "cwd"; it counts from the config's folder.
    [exit 2]
    [stderr] hotato: hotato.config.ts cannot be loaded. hotato.config.ts:3: The agent's address must be a WebSocket URL: ws:// or wss://, then its host, port and path, with no #. Fix that, and run again.
    [exit 2]
    [stderr] hotato: What "agent" in hotato.config.ts returns must be a transport, such as twilioStream(url), not undefined.
    [exit 2]
    [stderr] hotato: The agent of hotato.config.ts threw an error. hotato.config.ts:3: Bad key …. Fix that, and run again.
    [exit 2]
    [stderr] hotato: The agent of hotato.config.ts threw an error. hotato.config.ts:3: No such session. Fix that, and run again.
    [exit 2]"
  `);
});

test.each([
  ['--live', {}, 'needs a hotato.config.ts'],
  ['--config gone.ts', {}, 'gone.ts'],
  ['--live --agent-url ws://127.0.0.1:3000', { 'hotato.config.ts': FIXED }, 'Leave out --agent-url'],
  ['--live --transport pcm', { 'hotato.config.ts': FIXED }, 'Leave out --transport'],
  ['--live --agent-wait 5', { 'hotato.config.ts': FIXED }, 'has no port to wait for'],
])('%s is refused where it cannot be obeyed', async (flags, files, message) => {
  expect(await hotato(`${VERIFY} ${flags}`, project(files))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

describe.concurrent("the config's code shares the process, and", () => {
  const run = (before, flags = '') =>
    spawnHotato(
      `${VERIFY} --live${flags}`,
      project({ 'hotato.config.ts': configWith(`agent: ${inProcessAgent()}`, before) }),
    );

  test('can neither spoil the JSON nor keep the process alive', async ({ expect }) => {
    const { status, stdout, stderr } = await run(
      "console.log('Loading'); setInterval(() => {}, 1000);",
      ' --format json',
    );
    expect([status, JSON.parse(stdout).evidence, stderr]).toEqual([0, 'live', 'Loading\n']);
  });

  test.for([
    ['process.exit(0);', 'ended the process before there was a verdict'],
    ['await new Promise(() => {});', 'a promise that will never settle'],
    ["Promise.reject(new Error('Late')); await new Promise((go) => setTimeout(go, 50));", 'that nothing caught'],
  ])('cannot pass by %s', async ([code, message], { expect }) => {
    const { status, output } = await run(code);
    expect([status, output]).toEqual([2, expect.stringContaining(message)]);
    expect(output).not.toMatch(/^\s+at /m);
  });
});

test('the suite gate reads it for --hotato-suite-live', async () => {
  const cwd = example('vitest', { 'hotato.config.ts': DEAF });
  contractWith({ parent: join(cwd, 'contracts') });
  const gate = ['--hotato-suite-contracts=contracts', '--hotato-suite-live'];
  const { status, output } = await nodeAsync([join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run', '--', ...gate], cwd);
  expect([status, output]).toEqual([1, expect.stringContaining('No "clear" arrived')]);
});

describe('the Action', () => {
  const inputs = { config: 'hotato.config.ts' };

  test('runs a TypeScript config from its bundle, with no hotato installed', async () => {
    const { status, outputs, summary } = await runAction(project({ 'hotato.config.ts': FIXED }), { inputs });
    expect([status, outputs.status, summary]).toEqual([0, 'pass', expect.stringMatching(/live call/i)]);
  });

  test.each([
    ['pull_request_target', {}],
    ['issue_comment', {}],
    ['workflow_run', { workflow_run: { event: 'pull_request' } }],
  ])('runs no config on %s', async (eventName, event) => {
    const cwd = project({ 'hotato.config.ts': `console.log('It ran.'); ${FIXED}` });
    const { status, log } = await runAction(cwd, { inputs, eventName, event, isBundled: false });
    expect([status, log]).toEqual([2, expect.stringContaining(`"config" is refused on this ${eventName} event`)]);
    expect(log).not.toContain('It ran.');
  });

  test('does not fall back to the recordings when "config" is empty', async () => {
    const { status, log } = await runAction(project({}), { inputs: { config: '' } });
    expect([status, log]).toEqual([
      2,
      expect.stringContaining('stored evidence would be checked in place of the agent'),
    ]);
  });
});
