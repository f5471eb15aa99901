import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { HotatoError, parseYaml, readData } from '@hotato/base';
import { fuzz, mutateBytes, mutateJson, mutateText } from '@hotato/base/testing';
import { packContract, readContract, readPack, readTrustedKeys, verifyContract } from '@hotato/contracts';
import { Entry } from '@hotato/conversation';
import { nameContract } from '@hotato/findings';
import { checkBaseline, parseTolerances, readSavedRun, review, verifyChange } from '@hotato/findings/compare';
import * as ladder from '@hotato/ladder';
import { inspectSource } from '@hotato/ladder/source';
import { readWebhook, VENDORS } from '@hotato/platforms';
import { renderMarkdown } from '@hotato/report/review';
import { describe, expect, test } from 'vitest';
import { addFiles, folderWith, ROOT } from '../support/index.js';
import { TURNS } from '../support/platform.js';
import { ACCOUNT_SID, REPLIES } from '../support/platform-replies.js';

const stored = (path) => join(ROOT, 'test/stored', path);
const load = (path) => readData(stored(path)).value;
const scratch = folderWith();

function save(name, content) {
  addFiles(scratch, { [name]: content });
  return join(scratch, name);
}
const saveJson = (name, value) => save(name, JSON.stringify(value));

describe('a signed contract', () => {
  const original = stored('signed/contracts/reviewed.hotato');
  const keys = { shared: null, trusted: readTrustedKeys(stored('signed/keys')) };

  test.each(['contract.json', 'attestation.json', 'signature.json', 'evidence/label_record.json'])(
    'whose %s is damaged passes only on the terms that were signed',
    async (part) => {
      const folder = join(folderWith(), 'reviewed.hotato');
      cpSync(original, folder, { recursive: true });
      const check = () => nameContract(verifyContract(folder, { keys }), folder, false);
      const { terms } = check();
      const property = (value) => {
        addFiles(folder, { [part]: JSON.stringify(value) });
        const found = check();
        // The signature covers the seal as it is computed, so the copy that is written down may go.
        if (found.status === 'pass') expect(found.terms).toEqual({ ...terms, guards: expect.any(Array) });
      };
      await fuzz(mutateJson(readData(join(original, part)).value), property, { runs: 20 });
    },
  );

  test('comes out of a damaged pack as it went in, or not at all', async () => {
    const pack = await packContract(readContract(original));
    const { files } = await readPack(save('a.pack', pack));
    // Nearly all of a pack is audio, so the damage goes to its first headers and to its directory.
    const [head, middle, tail] = [pack.subarray(0, 900), pack.subarray(900, -700), pack.subarray(-700)];
    const check = async (parts) => {
      for (const [name, content] of (await readPack(save('a.pack', Buffer.concat(parts)))).files)
        expect(files.get(name)?.equals(content)).toBe(true);
    };
    await fuzz(mutateBytes(head), (bytes) => check([bytes, middle, tail]), { runs: 20 });
    await fuzz(mutateBytes(tail), (bytes) => check([head, middle, bytes]), { runs: 20 });
  });

  test('has a key that is read or refused, however it is damaged', async () => {
    const [{ bytes, file }] = keys.trusted.keys;
    const spellings = [readFileSync(file), bytes, Buffer.from(bytes.toString('hex'))];
    await fuzz(mutateBytes(...spellings), (key) => readTrustedKeys(join(save('keys/a.pub', key), '..')));
  });
});

test.each(['ladder/results.json', 'results.json', 'envelope.json', 'contract-verify.json'])(
  'a damaged %s is compared, diagnosed and shown, or refused',
  async (name) => {
    const sound = readSavedRun(stored(name)).findings;
    const tolerances = parseTolerances(readData(stored('ladder/tolerances.yaml')));
    const policy = ladder.readPolicy(stored('ladder/policy.yaml'));
    const use = (value) => {
      const { findings } = readSavedRun(saveJson('run.json', value));
      renderMarkdown(review({ findings }, { findings: sound }, { tolerances, failOnLoosened: true }), {});
      checkBaseline(findings, sound, tolerances);
      ladder.gateChange(verifyChange(findings, sound), { policy, minEvidence: 'measured' });
      const diagnosis = ladder.diagnose(findings);
      ladder.explain(diagnosis, name);
      ladder.makePlan({ diagnosis }, { stack: 'livekit', path: 'plan.json' });
    };
    const { events = [], ...run } = load(name);
    const endless = events.map((event) => ({ ...event, reliability: { n: 2 ** 40, passes: 1 } }));
    await fuzz(mutateJson(load(name)), use, { runs: 60, examples: endless[0] ? [{ ...run, events: endless }] : [] });
  },
);

test('a damaged plan, patch, policy, file of tolerances or state of a loop is used or refused', async () => {
  const noText = { toString: 1 };
  const usePlan = (plan) => ladder.makePatch(ladder.readPlan(saveJson('plan.json', plan)), 'plan.json');
  const [plan, patch] = [load('ladder/plan.json'), load('ladder/patch.json')];
  const target = {
    stack: 'vapi',
    assistant_id: 'a1',
    inspected: true,
    current_plans: { stopSpeakingPlan: { numWords: 3 } },
  };
  const hosted = { ...plan, target, changes: [{ field: 'stopSpeakingPlan.numWords', from: 3, to: 2 }] };
  await fuzz(mutateJson(plan, hosted), usePlan, { examples: [{ schema: noText }, { ...plan, decision: noText }] });
  await fuzz(mutateJson(patch, usePlan(hosted)), (value) =>
    ladder.toCloneOrder(ladder.readPatch(saveJson('patch.json', value)), 'patch.json'),
  );
  await fuzz(mutateJson(load('ladder/policy.yaml')), (value) => ladder.readPolicy(saveJson('policy.json', value)));
  await fuzz(mutateJson(load('ladder/loop-state.json')), (value) => ladder.readLoopState(saveJson('loop.json', value)));
  await fuzz(
    mutateJson(load('ladder/tolerances.yaml')),
    (value) => parseTolerances(parseYaml(JSON.stringify(value), 'tolerances.yaml')),
    { runs: 40, examples: [{ talk_over_sec: noText }] },
  );
});

test.each([
  [
    'livekit',
    'agent.ts',
    "import { AgentSession as S } from 'a';\nconst MIN = 500 as number;\nconst turnHandling = { ...rest, interruption: { minDuration: MIN, mode: 'vad' } };\nif (x) new S({ turnHandling }).options.minWords = 2;\n",
  ],
  [
    'livekit',
    'agent.py',
    'from a import AgentSession as S\nMIN: float = 0.5\nwith (a as b, c):\n    s = S[Data](turn_handling={"interruption": dict(min_duration=(MIN))}, **rest)\nfor a, *b in c:\n    yield\n',
  ],
  [
    'pipecat',
    'bot.py',
    'vad = SileroVADAnalyzer(params=VADParams(stop_secs=1.))\nMinWordsUserTurnStartStrategy(min_words=3)\n',
  ],
])('the damaged source of a %s agent, %s, is read or refused', async (stack, name, source) => {
  const inspect = (text) => ladder.summariseInspection(inspectSource(stack, save(name, text)));
  expect(inspect(source).stack).toBe(stack);
  await fuzz(mutateText(source), inspect, { runs: 25 });
});

test.each(Object.keys(VENDORS))('a damaged reply or webhook from %s is read or refused', async (name) => {
  const vendor = VENDORS[name];
  const call = { id: 'c0', startedMs: 1_700_000_000_000, turns: TURNS, audio: true };
  const account = { calls: [call], urlOf: () => 'https://storage.test/c0', audio: () => 404 };
  const request = { call, query: { createdAtGt: '0' }, body: { filter_criteria: { start_timestamp: { value: 0 } } } };
  const replies = Object.entries(REPLIES[name])
    .filter(([route]) => /^(GET|POST) /.test(route))
    .map(([, reply]) => reply(account, request))
    .filter((reply) => typeof reply === 'object');
  const read = async (value) => {
    const get = async () => Entry.of({ value, placeOf: () => 'the reply' });
    const client = { get, post: get, access: { accountSid: ACCOUNT_SID } };
    const outcomes = await Promise.allSettled([vendor.list(client, { since: 0 }), vendor.get(client, 'c0')]);
    for (const { reason } of outcomes) if (reason && !(reason instanceof HotatoError)) throw reason;
  };
  const examples = [[{ id: 'c0', createdAt: 1e308 }], { status: 'completed', call_sid: '\ud800' }];
  await fuzz(mutateJson(...replies), read, { runs: 50, examples });
  const body = REPLIES[name].webhook('c0');
  const bodies = typeof body === 'string' ? mutateText(body) : mutateJson(body).map((value) => JSON.stringify(value));
  await fuzz(bodies, (text) => readWebhook(vendor, text, 'the body'), { runs: 30 });
});
