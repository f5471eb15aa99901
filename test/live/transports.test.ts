import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as live from '@hotato/live';
import { serve } from '@hotato/live/testing';
import { TRANSPORT_NAMES } from '@hotato/run';
import { marked } from 'marked';
import { describe, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { PEERS } from '../../packages/live/src/testing/peers/index.js';
import { findDialler } from '../../packages/live/src/transports/endpoint.js';
import { folderWith, hotato, ROOT } from '../support/index.js';
import { blocksOf } from '../support/markdown.js';
import { projectWith, shell } from '../support/project.js';
import { screen } from '../support/screen.js';

const PAGE = 'docs/reference/transports.md';
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const SOCKET = 'ws://127.0.0.1:3000/media';
/** What `--agent-url` and the function take. None of these is dialled. */
const ADDRESSES = {
  'twilio-webhook': ['http://127.0.0.1:3000/voice'],
  vapi: ['a1', { assistantId: 'a1' }],
  elevenlabs: ['a1', { agentId: 'a1' }],
  deepgram: ['a1', { agent: 'a1' }],
  openai: ['a1', { model: 'a1' }],
  sip: ['sip:agent@127.0.0.1'],
};
const rows = marked
  .lexer(read(PAGE))
  .find(({ type }) => type === 'table')
  .rows.map((cells) => cells.map(({ text }) => text.replaceAll('`', '')));

test('every transport has a name, a peer for the conformance suite, and a row in the docs', () => {
  expect(rows.map(([, name]) => name)).toEqual(TRANSPORT_NAMES);
  expect(Object.keys(PEERS).sort()).toEqual([...TRANSPORT_NAMES].sort());
  expect(parse(read('action.yml')).inputs.transport.description.match(/[\w-]+/g)).toEqual(
    expect.arrayContaining([...TRANSPORT_NAMES]),
  );
});

test.for(rows)('%s is --transport %s, and declares what the docs say', ([exported, name, , ...abilities]) => {
  const [address, options = address] = ADDRESSES[name] ?? [SOCKET];
  const named = live.readDeclared(live.transportTo(address, name));
  expect(named).toEqual(live.readDeclared(new Map(Object.entries(live)).get(exported)(options)));
  expect([named.hasClear, named.hasMarks, named.hasKeys, named.isBilled].map((can) => (can ? 'yes' : 'no'))).toEqual(
    abilities,
  );
});

test.for(TRANSPORT_NAMES.filter((name) => !ADDRESSES[name]))('--transport %s speaks that protocol', async (name) => {
  expect(await findDialler(live.transportTo(SOCKET, name)).locate()).toMatchObject({ protocol: name });
});

describe('--agent-url', () => {
  const run = async (flags) =>
    screen(await hotato(`run --suite barge-in ${flags}`, folderWith(), { HOTATO_DRIVE_OPT_IN: '' }));

  test("takes a vendor's URL for another region", async () => {
    vi.stubEnv('HOTATO_DRIVE_OPT_IN', '1');
    const transport = live.transportTo('ws://127.0.0.1:3000/v1/realtime?model=m1', 'openai', { apiKey: 'a-key' });
    const endpoint = await findDialler(transport).locate();
    vi.unstubAllEnvs();
    expect(endpoint.url).toBe('ws://127.0.0.1:3000/v1/realtime?model=m1');
  });

  test('refuses what a hosted agent has no use for', async () => {
    await using vendor = await serve((socket) => socket.terminate());
    const { origin } = new URL(vendor.url);
    expect([
      await run(`--transport elevenlabs --agent-url ${origin}/?agent_id=a1&signature=hush`),
      await run(`--transport deepgram --agent-url ${origin}?agent=a1 --agent-wait 5`),
      await run(`--transport deepgram --agent-url ${origin}?agent=a1`),
    ]).toMatchInlineSnapshot(`
      [
        "[stderr] hotato: A hosted agent's address is its id alone, or the vendor's URL with nothing in its query but agent_id=ID. For any other option, use a config.
      [exit 2]",
        "[stderr] hotato: --agent-wait is for a server of your own, and a vendor's is always up. Leave it out.
      [exit 2]",
        "[stderr] hotato: deepgramCall() places a real call, which Deepgram bills and whose tools have their real effects. Set HOTATO_DRIVE_OPT_IN=1 to allow it.
      [exit 2]",
      ]
    `);
  });

  test('takes a SIP address with no --transport, and waits for its UDP port', async () => {
    const taken = createSocket('udp4');
    await once(taken.bind(0, '127.0.0.1'), 'listening');
    const { port } = taken.address();
    await live.waitForPort(`sip:agent@127.0.0.1:${port}`, 0);
    await once(taken.close(), 'close');
    expect(await run(`--agent-url sip:+12025550142@127.0.0.1:${port} --agent-wait 0`)).toContain('Nothing listened');
    expect(
      (await run(`--agent-url sip:hush@127.0.0.1:${port} --agent-wait 0.3`)).replaceAll(port, 'PORT'),
    ).toMatchInlineSnapshot(`
      "[stderr] hotato: Waiting up to 0.3 s for the agent to listen at sip:127.0.0.1:PORT.
      [stderr] hotato: Nothing listened at sip:127.0.0.1:PORT within 0.3 s. Start the agent first, and check its port and its log. If it is slow to start, raise --agent-wait.
      [exit 2]"
    `);
  });
});

test("the page's own transport passes the page's conformance test", { timeout: 300_000 }, async () => {
  const files = blocksOf(PAGE).flatMap(({ text }) => {
    const [, name] = /^\/\/ (\S+\.ts)\n/.exec(text) ?? [];
    return name ? [[name, text]] : [];
  });
  const cwd = projectWith({ 'package.json': { type: 'module' }, ...Object.fromEntries(files) });
  symlinkSync(join(ROOT, 'node_modules/ws'), join(cwd, 'node_modules/ws'), 'junction');
  expect(await shell('npx vitest run', cwd)).toMatchObject({ status: 0, output: expect.stringContaining('10 passed') });
});
