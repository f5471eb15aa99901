import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { buzz, serve } from '@hotato/live/testing';
import { describe, expect, test } from 'vitest';
import { prepareWitness } from '../../packages/live/src/conformance/witness.js';
import { answerRawAudio } from '../../packages/live/src/testing/peers/pcm.js';
import { answerTwilio } from '../../packages/live/src/testing/peers/twilio.js';
import { serveTwilioApp } from '../../packages/live/src/testing/peers/twilio-webhook.js';
import { startSipServer } from '../../packages/live/src/testing/sip-server.js';
import { contractWith, editContract } from '../support/contracts.js';
import { expectToFitSchema, folderWith, hotato, spawnHotato } from '../support/index.js';
import { screen } from '../support/screen.js';

const [KEY, ACCOUNT, NUMBER] = ['a-key-for-tests', `AC${'0'.repeat(32)}`, '+12025550142'];
const OPT_IN = { HOTATO_DRIVE_OPT_IN: '1' };
const DRIVE = 'drive contracts/cut-in.hotato --turn 0 --after 0.6 --yes';

/** One that never stops sends ahead, since a busy machine leaves holes in audio that is paced. */
const agentOn = (line, stopAfter) =>
  prepareWitness(line, { greeting: buzz(9), stopAfter, ...(stopAfter === Infinity && { isPaced: false }) });

/** A project with one contract, and a home folder whose stored keys lead to `reply`. */
async function projectWith({ onTestFinished }, reply) {
  const requests = [];
  const api = createServer(async (request, response) => {
    requests.push({
      line: `${request.method} ${request.url}`,
      key: request.headers.authorization,
      body: await text(request),
    });
    response.end(JSON.stringify(reply(request.url)));
  });
  await once(api.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void api.close().closeAllConnections());
  const stored = { api_key: KEY, base_url: `http://127.0.0.1:${api.address().port}` };
  const cwd = folderWith({ '.hotato/credentials.json': { vapi: stored, twilio: { ...stored, account_sid: ACCOUNT } } });
  const contract = contractWith({ stopAfter: null, parent: join(cwd, 'contracts') });
  const home = { HOME: cwd, USERPROFILE: cwd };
  return {
    requests,
    contract,
    call: (flags) => spawnHotato(`${DRIVE} ${flags}`, cwd, { ...home, ...OPT_IN }),
    refuse: async (command, env = OPT_IN) =>
      screen(await hotato(command, cwd, { ...home, HOTATO_DRIVE_OPT_IN: '', ...env })),
  };
}

describe.concurrent('drive places one call', { retry: 2 }, () => {
  test.for([
    [0.3, 0, 'one call cannot rule out'],
    [Infinity, 1, 'never stopped'],
  ])('to Vapi, with the stored key (stopping after %s s)', async ([stopAfter, status, words], context) => {
    await using agent = await serve((socket) => answerRawAudio(socket, agentOn({ sampleRate: 16_000 }, stopAfter)));
    const { call, requests } = await projectWith(context, () => ({ transport: { websocketCallUrl: agent.url } }));
    expect(await call('--stack vapi --assistant-id a1')).toMatchObject({
      status,
      output: expect.stringContaining(words),
    });
    expect(requests).toEqual([{ line: 'POST /call', key: `Bearer ${KEY}`, body: expect.stringContaining('"a1"') }]);
  });

  test("to a Twilio number, through the webhook of the number's app", async (context) => {
    const onCall = (socket) => answerTwilio(socket, agentOn({ sampleRate: 8000, hasClear: true }, 0.3));
    await using app = await serveTwilioApp({ authToken: KEY, onCall });
    const { call, requests } = await projectWith(context, (url) =>
      url.includes('Applications')
        ? { voice_url: `${app.origin}/voice`, voice_method: 'POST' }
        : {
            incoming_phone_numbers: [
              { phone_number: `${NUMBER}0` },
              { phone_number: NUMBER, voice_application_sid: 'AP1' },
            ],
          },
    );
    const { status, stdout } = await call('--stack twilio --to +1(202)555-0142 --format json');
    expectToFitSchema(JSON.parse(stdout), 'contract-verify');
    expect([status, JSON.parse(stdout).evidence]).toEqual([0, 'live']);
    expect(requests.map(({ line }) => line.replace(/.*AC0+/, ''))).toEqual([
      '/IncomingPhoneNumbers.json?PhoneNumber=%2B12025550142',
      '/Applications/AP1.json',
    ]);
    expect(app.requests.map(({ fields }) => fields)).toMatchObject([{ To: NUMBER, AccountSid: ACCOUNT }]);
  });

  test('over SIP', async (context) => {
    let calls = 0;
    await using server = await startSipServer(async (call) => {
      calls++;
      const audio = await call.answer();
      return audio.listen(agentOn({ sampleRate: 8000 }, 0.3)(audio));
    });
    const { call } = await projectWith(context, () => ({}));
    expect(await call(`--stack sip --to ${server.address}`)).toMatchObject({ status: 0 });
    expect([calls, server.countOpen()]).toEqual([1, 0]);
  });

  test('even if that call shows nothing', async (context) => {
    const short = prepareWitness({ sampleRate: 16_000 }, { greeting: buzz(0.3) });
    await using agent = await serve((socket) => answerRawAudio(socket, short));
    const { call, requests } = await projectWith(context, () => ({ transport: { websocketCallUrl: agent.url } }));
    expect(await call('--stack vapi --to a1')).toMatchObject({
      status: 1,
      output: expect.stringContaining('NOT SCORABLE'),
    });
    expect(requests).toHaveLength(1);
  });
});

test('drive asks nothing of a vendor until all is in order', async (context) => {
  const { refuse, requests, contract } = await projectWith(context, () => ({}));
  const vapi = '--stack vapi --to a1';
  const screens = {
    'no --yes': await refuse(`drive contracts ${vapi}`),
    'no opt-in': await refuse(`${DRIVE} --stack twilio --to ${NUMBER}`, {}),
    'nobody to call': await refuse(`${DRIVE} --stack vapi`),
    'a flag with no use': await refuse(`${DRIVE} ${vapi} --account-sid AC1`),
    'a bad time': await refuse(`${DRIVE} ${vapi} --timeout 5000`),
  };
  contractWith({ id: 'second', parent: join(contract, '..') });
  screens['two contracts'] = await refuse(`drive contracts ${vapi} --yes`);
  expect(screens).toMatchInlineSnapshot(`
    {
      "a bad time": "[stderr] hotato: --timeout must be a number of seconds from 1 to 900, not 5000.
    [exit 2]",
      "a flag with no use": "[stderr] hotato: --account-sid is not used with --stack vapi and this address. Leave it out.
    [exit 2]",
      "no --yes": "[stderr] hotato: No call was placed. It may be billed, and the agent's tools have their real effects. Add --yes to place it.
    [exit 2]",
      "no opt-in": "[stderr] hotato: "drive" places a real call, which any vendor on the way bills and whose tools have their real effects. Set HOTATO_DRIVE_OPT_IN=1 to allow it.
    [exit 2]",
      "nobody to call": "[stderr] hotato: Say whom to call: give --to the agent's id, its address, or its number on Twilio.
    [exit 2]",
      "two contracts": "[stderr] hotato: contracts holds 2 contracts, and "drive" places one call. Name one, or replay them all with "hotato contract verify contracts --live".
    [exit 2]",
    }
  `);

  editContract(contract, (file) => Object.assign(file.label, { expected_behavior: 'hold' }));
  expect(await refuse(`${DRIVE} ${vapi}`)).toMatch(/TAMPERED.*\[exit 1]/s);
  expect(requests).toEqual([]);
});

test('a Twilio number that leads to no webhook says why, and is not repeated', async (context) => {
  const describeNumber = async (...numbers) => {
    const { refuse } = await projectWith(context, () => ({ incoming_phone_numbers: numbers }));
    return refuse(`${DRIVE} --stack twilio --to ${NUMBER}`);
  };
  expect([
    await describeNumber(),
    await describeNumber({ phone_number: NUMBER, trunk_sid: 'TK1' }),
    await describeNumber({ phone_number: NUMBER, trunk_sid: null, voice_application_sid: '', voice_url: '' }),
  ]).toMatchInlineSnapshot(`
    [
      "[stderr] hotato: That number is not one of this Twilio account. Give it with its + and country code, and check the account.
    [exit 2]",
      "[stderr] hotato: That number sends its calls to a SIP trunk. Call the trunk's origination address with --stack sip.
    [exit 2]",
      "[stderr] hotato: That number has no voice webhook. Set one in the Twilio console.
    [exit 2]",
    ]
  `);
});
