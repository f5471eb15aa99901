// Every request that the ladder makes is recorded here. None may do more than read the agent, or create another.
import { describe, expect, test } from 'vitest';
import { PRODUCTION, startHostedAgent } from '../support/hosted-agent.js';
import { expectToFitSchema } from '../support/index.js';
import { screen } from '../support/screen.js';
import { batteryOf, projectWith, runOf, tunedTo } from '../support/settings.js';

const [BEFORE, AFTER] = [batteryOf('misses', 'holds'), batteryOf('stops')];
const DRY_RUN = `apply patch.json --clone --name staging --battery ${BEFORE}`;
const APPLY = `${DRY_RUN} --yes`;
const [READ, CREATE] = [`GET /assistant/${PRODUCTION}`, 'POST /assistant'];

/** A project with a patch for a missed interruption, and no request on record. */
async function startWithPatch(context, { stack = 'vapi', overrides, intercept, source = 'run.json', files } = {}) {
  let isPlanned = false;
  const account = await startHostedAgent(context, stack, overrides, (...args) => isPlanned && intercept?.(...args));
  const project = projectWith({ 'run.json': await runOf('misses', 'holds'), ...account.credentials, ...files });
  await project.run(`plan ${source} --stack ${stack} --agent-id ${PRODUCTION}`);
  const patch = await project.json('patch hotato-fixplan.json --out patch.json');
  isPlanned = true;
  account.requests.length = 0;
  return { ...account, ...project, patch };
}

test.for(['vapi', 'retell'])(
  'on %s, the whole ladder reads the agent, and creates one other',
  async (stack, context) => {
    const { run, requests } = await startWithPatch(context, { stack });
    const agent = `--stack ${stack} --agent-id ${PRODUCTION}`;
    const [read, create] = stack === 'vapi' ? [READ, CREATE] : [`GET /get-agent/${PRODUCTION}`, 'POST /create-agent'];
    for (const [command, status, wanted] of [
      ['diagnose run.json', 1, []],
      ['explain run.json', 1, []],
      [`inspect ${agent}`, 0, [read]],
      [`plan run.json --stack ${stack}`, 0, []],
      [`plan run.json ${agent}`, 0, [read]],
      ['patch hotato-fixplan.json --out patch.json', 0, []],
      [DRY_RUN, 0, []],
      [APPLY, 0, [read, create]],
      [`fix trial patch.json --name staging --before ${BEFORE} --after ${AFTER}`, 2, []],
      [`loop --fixtures ${BEFORE} --stack ${stack}`, 0, []],
    ]) {
      expect({ command, status: (await run(command)).status, requests: requests.splice(0) }).toEqual({
        command,
        status,
        requests: wanted,
      });
    }
  },
);

describe('the copy', () => {
  test('is only described without --yes', async (context) => {
    const { run, json, url } = await startWithPatch(context);
    expectToFitSchema(await json(DRY_RUN), 'apply');
    expect(screen(await run(DRY_RUN)).replaceAll(url, '<api>')).toMatchInlineSnapshot(`
      "This would make "staging", a copy of prod-1.
        stopSpeakingPlan.numWords: 3 → 2

      Nothing was sent. It would send:
        GET <api>/assistant/prod-1
        POST <api>/assistant

      Before you call the copy:
        The copy has the original's tools, transfers and server URL, so a call to it can act on real systems.
        It has no phone number, and lacks any secret that Vapi does not give back.

      The original agent is only ever read.
      Add --yes to make the copy.
      [exit 0]"
    `);
  });

  test('on Vapi is the original, but for its name and the change', async (context) => {
    const { json, agent, bodies } = await startWithPatch(context);
    const applied = await json(APPLY);
    expectToFitSchema(applied, 'apply');
    expect(applied).toMatchObject({ created: true, dry_run: false, offline: false, clone: { id: 'copy-1' } });
    expect(JSON.stringify(applied)).not.toMatch(/secret[- ](prompt|hook|header)|test-key/);
    expect(bodies).toEqual([
      { ...agent, name: 'staging', stopSpeakingPlan: { ...agent.stopSpeakingPlan, numWords: 2 } },
    ]);
  });

  test('on Retell has no version, and says what it shares', async (context) => {
    const { run, agent, bodies } = await startWithPatch(context, { stack: 'retell' });
    expect(screen(await run(APPLY))).toMatchInlineSnapshot(`
      "Made "staging", a copy of prod-1. Its id is copy-1.
        interruption_sensitivity: 0.7 → 0.8

      Before you call the copy:
        The copy shares the original's response engine. Do not edit its prompt or flow, and do not publish it.
        A new agent cannot name the engine's version, so the copy may speak with an earlier prompt or flow.
        It has the original's tools and webhook, so a call to it can act on real systems. It has no phone number.

      The original agent is only ever read.
      Run the battery against the original and against the copy, and compare the two runs with "hotato fix trial PATCH --name NAME --before BEFORE --after AFTER".
      Delete the copy in Retell's dashboard when you are done.
      [exit 0]"
    `);
    const engine = { type: 'retell-llm', llm_id: 'llm_1' };
    expect(bodies).toEqual([
      { ...agent, agent_name: 'staging', interruption_sensitivity: 0.8, response_engine: engine },
    ]);
  });

  test('takes every tuned setting, and keeps a secret that the plan left out', async (context) => {
    const smartEndpointingPlan = { server: { url: 'https://example.com/hush' } };
    const files = { 'tuned.json': tunedTo({ numWords: 1, waitSeconds: 0.2 }) };
    const overrides = { stopSpeakingPlan: undefined, startSpeakingPlan: { smartEndpointingPlan } };
    const { run, bodies, patch } = await startWithPatch(context, { source: 'tuned.json', files, overrides });
    expect(JSON.stringify([patch, await run(`${APPLY} --format json`)])).not.toContain('hush');
    expect(bodies).toMatchObject([
      { stopSpeakingPlan: { numWords: 1 }, startSpeakingPlan: { waitSeconds: 0.2, smartEndpointingPlan } },
    ]);
  });

  test("is made from a patch of the Python tool's, whose endpoint gives only the id", async (context) => {
    const { run, add, bodies, agent, requests, patch } = await startWithPatch(context);
    const elsewhere = await startHostedAgent(context, 'vapi');
    const { changes, target, ...older } = patch;
    const endpoint = { method: 'PATCH', url: `${elsewhere.url}/assistant/${PRODUCTION}`, id_resolved: true };
    const artifact = { apply_method: 'rest-merge-patch', endpoint, merge_patch: { stopSpeakingPlan: { numWords: 2 } } };
    add({ 'patch.json': { ...older, artifact } });
    expect((await run(APPLY)).status).toBe(0);
    expect([requests, elsewhere.requests]).toEqual([[READ, CREATE], []]);
    expect(bodies[0].stopSpeakingPlan).toEqual({ ...agent.stopSpeakingPlan, numWords: 2 });
  });
});

describe('nothing is sent', () => {
  test.for([
    ['without --clone', APPLY.replace(' --clone', ''), 'Add --clone'],
    ['without --name', APPLY.replace(' --name staging', ''), 'needs a name'],
    ['without --battery', 'apply patch.json --clone --name staging --yes', '--battery DIR'],
    ['without a hold', APPLY.replace(BEFORE, AFTER), 'has no hold'],
    ['for a plan', APPLY.replace('patch.json', 'hotato-fixplan.json'), 'is the JSON of "plan"'],
  ])('%s', async ([, command, message], context) => {
    const { run, requests } = await startWithPatch(context);
    expect({ ...(await run(command)), requests }).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
      requests: [],
    });
  });

  const body = (more) => (patch) => ({
    artifact: { ...patch.artifact, merge_patch: { ...patch.artifact.merge_patch, ...more } },
  });
  test.for([
    ['a funnel', () => ({ plan_decision: 'do_not_tune_single_threshold' }), 'No threshold can fix'],
    ['another stack', () => ({ stack: 'livekit' }), 'only an agent on Vapi or Retell'],
    ['no change', () => ({ changes: [], change: null }), 'changes nothing'],
    ['no value', ({ change }) => ({ changes: [{ ...change, to: null }] }), 'has no new one'],
    ['a field that is no setting', ({ change }) => ({ changes: [{ ...change, field: 'id' }] }), 'is not a setting'],
    ['no id', () => ({ target: {}, artifact: null }), 'names no assistant'],
    ['a path for an id', () => ({ target: { assistant_id: 'a/../b' } }), 'is not an id'],
    ['a key that was added to its body', body({ id: PRODUCTION }), 'does not match'],
    ['a value that was edited in its body', body({ stopSpeakingPlan: { numWords: 1 } }), 'does not match'],
  ])('for a patch with %s', async ([, edit, message], context) => {
    const { run, add, patch, requests } = await startWithPatch(context);
    add({ 'patch.json': { ...patch, ...edit(patch) } });
    expect({ ...(await run(APPLY)), requests }).toMatchObject({
      status: 2,
      output: expect.stringContaining(message),
      requests: [],
    });
  });
});

describe('nothing is created', () => {
  test.for([
    [
      'the setting has moved',
      (agent) => Object.assign(agent.stopSpeakingPlan, { numWords: 4 }),
      'stopSpeakingPlan.numWords is not what',
    ],
    [
      'a sibling has moved',
      (agent) => Object.assign(agent.stopSpeakingPlan, { backoffSeconds: 4 }),
      'stopSpeakingPlan is not what',
    ],
    [
      'a sibling is new',
      (agent) => Object.assign(agent.stopSpeakingPlan, { interruptionPhrases: [] }),
      'is out of date',
    ],
    ['the original has that name', (agent) => Object.assign(agent, { name: 'staging' }), 'Choose another --name'],
    [
      'the reply is of another agent',
      (agent) => Object.assign(agent, { id: 'other' }),
      'did not answer with the assistant',
    ],
  ])('if %s', async ([, change, message], context) => {
    const { run, agent, requests } = await startWithPatch(context);
    change(agent);
    expect({ ...(await run(APPLY)), requests }).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
      requests: [READ],
    });
  });

  test.for([302, 401, 404])('if the original is answered with %i', async (status, context) => {
    const intercept = (_, response) => response.writeHead(status, { location: '/assistant/other' }).end();
    const { run, requests } = await startWithPatch(context, { intercept });
    expect({ ...(await run(APPLY)), requests }).toMatchObject({ status: 2, requests: [READ] });
  });
});

const answerWith = (status, body) => (response) =>
  response.writeHead(status, { location: `/assistant/${PRODUCTION}`, 'retry-after': '0' }).end(body);

test.for([
  ['400', answerWith(400, 'A secret prompt'), 'would not make the copy (400)'],
  ['403', answerWith(403), 'would not make the copy (403)'],
  ['429', answerWith(429), 'Try again later'],
  ['500', answerWith(500), 'may or may not exist'],
  ['a redirect to the original', answerWith(307), 'may or may not exist'],
  ['a page', answerWith(200, '<html>'), 'may or may not exist'],
  ["the original's id", answerWith(200, JSON.stringify({ id: PRODUCTION })), 'did not answer with a new id'],
  ['a dropped connection', (response) => response.destroy(), 'may or may not exist'],
])('a create that meets %s is not sent again', async ([, answer, message], context) => {
  const intercept = ({ method }, response) => method === 'POST' && answer(response);
  const { run, requests } = await startWithPatch(context, { intercept });
  const { status, output } = await run(APPLY);
  expect([status, output, requests]).toEqual([2, expect.stringContaining(message), [READ, CREATE]]);
  expect(output).not.toContain('secret');
});

test('cleanup names the copy that a run made, and sends nothing', async (context) => {
  const { json, requests } = await startWithPatch(context);
  const [dry, made] = [await json(DRY_RUN), await json(APPLY)];
  const edited = { ...made, clone: { ...made.clone, id: PRODUCTION } };
  const { run } = projectWith({ 'dry.json': dry, 'made.json': made, 'edited.json': edited });
  requests.length = 0;
  expectToFitSchema(
    JSON.parse((await run('fleet experiment cleanup made.json --format json')).stdout),
    'fleet-experiment',
  );
  const runs = await Promise.all(['made', 'dry', 'edited'].map((name) => run(`fleet experiment cleanup ${name}.json`)));
  expect(runs.map(screen).join('\n')).toMatchInlineSnapshot(`
    "In the dashboard of vapi, delete "staging", whose id is copy-1. Keep prod-1, which is the original. hotato has deleted nothing, since a file cannot show that the copy takes no real calls.
    [exit 0]
    That run made no copy, so there is nothing to delete.
    [exit 0]
    [stderr] hotato: edited.json gives the original's id for its copy, so it has been edited. Delete nothing by it.
    [exit 2]"
  `);
  expect(requests).toEqual([]);
});
