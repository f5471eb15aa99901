import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { configWith, tunableAgent } from '../support/config.js';
import { PRODUCTION, startHostedAgent } from '../support/hosted-agent.js';
import { expectToFitSchema, ROOT } from '../support/index.js';
import { shell } from '../support/project.js';
import { screen } from '../support/screen.js';
import { projectWith, runOf, tunedTo } from '../support/settings.js';

const AGENTS = {
  'agent.ts': 'new AgentSession({\n  turnHandling: {\n    interruption: { minWords: 3, minDuration: 500 },\n  },\n});',
  'agent.py': 'AgentSession(turn_handling=TurnHandlingOptions(interruption=InterruptionOptions(min_words=3)))',
  'older.py': 'AgentSession(min_endpointing_delay=0.8)',
  'deaf.py': 'AgentSession(allow_interruptions=False)',
  'env.py': 'AgentSession(min_interruption_words=int(os.environ["WORDS"]))',
  'bot.py': 'VADParams(start_secs=0.6, stop_secs=0.8)\nMinWordsUserTurnStartStrategy(min_words=3)',
  'both.py': 'VADParams(start_secs=0.6)\n[VADUserTurnStartStrategy(), MinWordsUserTurnStartStrategy(min_words=3)]',
  'plain.py': 'SileroVADAnalyzer()\nLocalSmartTurnAnalyzerV3()',
};
const RUNS = {
  miss: ['misses', 'holds'],
  'false stop': ['flinches', 'stops'],
  'slow stop': ['lags', 'holds'],
  'slow answer': ['dawdles', 'answers'],
};
const PATCH = 'patch hotato-fixplan.json';

const start = async (calls, files) => projectWith({ ...AGENTS, 'run.json': await runOf(...calls), ...files });
const inBrief = ({ decision, changes }) =>
  changes.map(({ field, from, to }) => `${field} ${from} ${to}`).join(', ') || decision;

async function startHosted(context, stack, calls, overrides) {
  const account = await startHostedAgent(context, stack, overrides);
  return {
    ...account,
    ...(await start(calls, account.credentials)),
    flags: `--stack ${stack} --agent-id ${PRODUCTION}`,
  };
}

describe('inspect', () => {
  test.for(['vapi', 'retell', 'elevenlabs'])(
    '%s: shows the settings, and no prompt or secret',
    async (stack, context) => {
      const { json, flags } = await startHosted(context, stack, RUNS.miss);
      const found = await json(`inspect ${flags}`);
      expectToFitSchema(found, 'inspect');
      expect(JSON.stringify(found)).not.toMatch(/secret|test-key/);
      const { raw, ...measures } = found.turn_taking;
      const none = [null, null, null, null];
      expect(Object.values(measures)).toEqual(
        { vapi: [3, 0.3, 2, 0.8, true], retell: [...none, null], elevenlabs: [...none, true] }[stack],
      );
      expect(Object.keys(raw).length).toBeGreaterThan(1);
    },
  );

  test('says what is set, what is odd and what is not known', async () => {
    const { run } = projectWith(AGENTS);
    expect(screen(await run('inspect --stack pipecat --config bot.py'))).toMatchInlineSnapshot(`
      "bot.py (pipecat)
        interrupt_min_words       3      the words needed to interrupt
        interrupt_voice_seconds   0.6    the speech needed to interrupt
        resume_backoff_seconds    -      the wait before it speaks again
        endpointing_wait_seconds  0.8    the wait at the end of the caller's turn
        backchannel_aware         false  whether it tells "mhm" from an interruption

      As the agent sets them:
        VADParams.start_secs                     0.6
        MinWordsUserTurnStartStrategy.min_words  3
        VADParams.stop_secs                      0.8
        turn_strategy_classes                    ["MinWordsUserTurnStartStrategy"]

      Worth a look:
        interrupt_min_words is 3. A caller who says only "no, sorry" is too brief to interrupt.
        VADParams.stop_secs is 0.8, and Pipecat's stop strategies assume 0.2.

      Notes:
        resume_backoff_seconds: Pipecat has no such setting in words or seconds.
      [exit 0]"
    `);
  });

  test.for([
    ['inspect --stack vapi', 'name the agent with --assistant-id'],
    ['inspect --stack retell --config agent.py', 'name the agent with --agent-id'],
    ['inspect --stack livekit --agent-id a', 'name the agent with --config'],
    ['inspect --stack vapi --assistant-id ../call', 'is not an id'],
    ['inspect --stack vapi --assistant-id other', 'has no assistant with that id (404)'],
    [`inspect --stack vapi --assistant-id ${PRODUCTION} --api-key wrong`, 'refused the key from --api-key (401)'],
    ['plan run.json --config agent.py', '--config needs --stack livekit or pipecat'],
    ['plan run.json --stack vapi --api-key k', 'name the agent with --assistant-id'],
  ])('%s is refused', async ([command, message], context) => {
    const { run } = await startHosted(context, 'vapi', RUNS.miss);
    expect(await run(command)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

describe('plan', () => {
  test.each([
    ['miss', 'livekit --config agent.ts', 'turnHandling.interruption.minWords 3 2'],
    ['slow stop', 'livekit --config agent.ts', 'turnHandling.interruption.minDuration 500 400'],
    ['slow answer', 'livekit --config agent.ts', 'turnHandling.endpointing.minDelay null null'],
    ['false stop', 'livekit --config agent.py', 'turn_handling.interruption.min_words 3 4'],
    ['miss', 'livekit --config older.py', 'turn_handling.interruption.min_duration 0.5 0.4'],
    ['slow answer', 'livekit --config older.py', 'turn_handling.endpointing.min_delay 0.8 0.7'],
    ['miss', 'livekit --config env.py', 'turn_handling.interruption.min_words null null'],
    ['miss', 'livekit --config deaf.py', 'diagnostic_checklist'],
    ['miss', 'pipecat --config bot.py', 'MinWordsUserTurnStartStrategy.min_words 3 2'],
    ['slow stop', 'pipecat --config bot.py', 'MinWordsUserTurnStartStrategy.min_words 3 2'],
    ['miss', 'pipecat --config both.py', 'VADParams.start_secs 0.6 0.5'],
    ['false stop', 'pipecat --config plain.py', 'VADParams.start_secs 0.2 0.3'],
    ['slow answer', 'pipecat --config plain.py', 'SmartTurnParams.stop_secs 3 2.9'],
    ['slow answer', 'pipecat', 'SpeechTimeoutUserTurnStopStrategy.user_speech_timeout null null'],
    ['miss', 'vapi', 'stopSpeakingPlan.numWords null null'],
    ['miss', 'generic', 'interrupt_min_words null null'],
    ['miss', 'twilio', 'diagnostic_checklist'],
    ['false stop', 'elevenlabs', 'diagnostic_checklist'],
  ])('a %s on %s: %s', async (fault, flags, wanted) => {
    const { json } = await start(RUNS[fault]);
    const [plan, patch] = [await json(`plan run.json --stack ${flags}`), await json(PATCH)];
    expectToFitSchema(plan, 'plan');
    expectToFitSchema(patch, 'patch');
    expect(inBrief(plan)).toBe(wanted);
    expect([patch.config_patchable, patch.artifact !== null]).toEqual(Array(2).fill(/\d$/.test(wanted)));
  });

  const stop = (stopSpeakingPlan) => ({ stopSpeakingPlan });
  test.for([
    ['miss', 'vapi', {}, 'stopSpeakingPlan.numWords 3 2'],
    ['slow stop', 'vapi', {}, 'stopSpeakingPlan.numWords 3 2'],
    ['slow stop', 'vapi', stop({ voiceSeconds: 0.3 }), 'stopSpeakingPlan.voiceSeconds 0.3 0.2'],
    ['miss', 'vapi', stop({ numWords: 0, voiceSeconds: 0.05 }), 'stopSpeakingPlan.voiceSeconds 0.05 0'],
    ['miss', 'vapi', stop({ numWords: 0, voiceSeconds: 0 }), 'at_documented_bound'],
    ['false stop', 'vapi', stop({ numWords: 10 }), 'at_documented_bound'],
    ['false stop', 'vapi', stop(undefined), 'stopSpeakingPlan.numWords 0 1'],
    ['slow answer', 'vapi', {}, 'startSpeakingPlan.waitSeconds 0.8 0.7'],
    ['miss', 'retell', {}, 'interruption_sensitivity 0.7 0.8'],
    ['miss', 'retell', { interruption_sensitivity: undefined }, 'at_documented_bound'],
    ['false stop', 'retell', { interruption_sensitivity: 0.1 }, 'at_documented_bound'],
    ['slow answer', 'retell', {}, 'at_documented_bound'],
  ])('a %s on %s with %j: %s', async ([fault, stack, overrides, wanted], context) => {
    const { json, flags, read } = await startHosted(context, stack, RUNS[fault], overrides);
    const plan = await json(`plan run.json ${flags}`);
    expect(inBrief(plan)).toBe(wanted);
    expect(JSON.parse(read('hotato-fixplan.json'))).toEqual(plan);
    expect(JSON.stringify(plan)).not.toContain('secret');
  });

  test.each([
    [['misses', 'flinches'], 'do_not_tune_single_threshold'],
    [['misses'], 'insufficient_coverage'],
    [['lags'], 'diagnostic_checklist'],
    [['stops'], 'no_change'],
  ])('%j leads to no patch: %s', async (calls, decision) => {
    const { json } = await start(calls);
    expect(await json('plan run.json --stack livekit --config agent.py')).toMatchObject({ decision, changes: [] });
    expect(await json(PATCH)).toMatchObject({ config_patchable: false, artifact: null, reason: expect.any(String) });
  });

  test('a key is never sent to the stack that a run happens to name', async (context) => {
    const { run, add, read, requests } = await startHosted(context, 'vapi', RUNS.miss);
    add({ 'run.json': { ...JSON.parse(read('run.json')), stack: 'vapi' } });
    expect([(await run('plan run.json --agent-id a --api-key for-retell')).stderr, requests]).toEqual([
      'hotato: --agent-id needs --stack vapi, retell or elevenlabs.\n',
      [],
    ]);
  });

  test('it replaces a plan, and no other file', async () => {
    const { run, read } = await start(RUNS.miss);
    const statuses = [];
    for (const out of ['a.json', 'a.json', 'run.json', 'agent.py'])
      statuses.push((await run(`plan run.json --out ${out}`)).status);
    expect(statuses).toEqual([0, 0, 2, 2]);
    expect((await run('patch a.json --out a.json')).stderr).toMatchInlineSnapshot(`
      "hotato: a.json exists, and is not a patch. Choose another name with --out.
      "
    `);
    expect(read('agent.py')).toBe(AGENTS['agent.py']);
  });
});

describe('a result of tuning', () => {
  test.each([
    [{ minDuration: 300, minWords: 3 }, ' --config agent.ts', 'turnHandling.interruption.minDuration 500 300'],
    [{ minDuration: 300 }, ' --config agent.py', 'turn_handling.interruption.min_duration 0.5 0.3'],
    [{ min_duration: 0.3 }, ' --config agent.ts', 'turnHandling.interruption.minDuration 500 300'],
    [{ minWords: 1 }, ' --config env.py', 'turn_handling.interruption.min_words null 1'],
    [{ minWords: 3 }, ' --config agent.ts', 'no_change'],
    [{ numWords: 1, waitSeconds: 0.2 }, '', 'stopSpeakingPlan.numWords null 1, startSpeakingPlan.waitSeconds null 0.2'],
    [{ patience: 2 }, '', 'patience null 2'],
    [{ minDuration: 0.3 }, '', 'minDuration null 0.3'],
  ])('%j%s: %s', async (best, flags, wanted) => {
    const { json } = projectWith({ ...AGENTS, 'tuned.json': tunedTo(best) });
    expect(inBrief(await json(`plan tuned.json${flags}`))).toBe(wanted);
    expect((await json(PATCH)).config_patchable).toBe(flags !== '' && wanted !== 'no_change');
  });

  test.each(['trade', 'out_of_reach', 'no_effect', 'limit', 'inconclusive'])(
    'of "%s" leads to no patch, nor to a guess',
    async (outcome) => {
      const { json } = await start(RUNS.miss, { 'tuned.json': tunedTo(null, outcome, { minWords: 1 }) });
      const { decision } = await json('plan run.json --tune tuned.json --config agent.ts');
      expect(decision).toBe(outcome === 'trade' ? 'do_not_tune_single_threshold' : 'diagnostic_checklist');
      expect(await json(PATCH)).toMatchObject({ config_patchable: false, change: null });
    },
  );

  test('is read as the command prints it', async () => {
    const agent = tunableAgent.replace('{ ms = 600 }', '{ minDuration: ms }');
    const config = configWith(`agent: ${agent}, settings: { minDuration: [100, 600] }`);
    const { cwd, run, add, json } = projectWith({ ...AGENTS, 'hotato.config.ts': config });
    cpSync(join(ROOT, 'examples/twilio-agent/contracts'), join(cwd, 'contracts'), { recursive: true });
    add({ 'tuned.json': (await run('tune --turn 0 --confirmations 1 --format json')).stdout });
    expect(inBrief(await json('plan tuned.json --config agent.ts'))).toBe(
      'turnHandling.interruption.minDuration 500 600',
    );
  });

  test('does not speak for failures that it did not replay', async () => {
    const plan = async (...calls) =>
      (await start(calls, { 'tuned.json': tunedTo({ minWords: 1 }) })).json('plan run.json --tune tuned.json');
    expect((await plan('misses', 'flinches')).decision).toBe('do_not_tune_single_threshold');
    expect((await plan('lags', 'holds')).risks).toEqual([
      'lags did not pass in the run, and tuning did not replay it.',
    ]);
  });
});

describe('patch', () => {
  test('an edit names its line', async () => {
    const { run } = await start(RUNS.miss);
    expect(screen(await run('plan run.json --stack livekit --config agent.ts'))).toMatchInlineSnapshot(`
      "The agent talked through an interruption. Lower turnHandling.interruption.minWords by one step. It needs speech-to-text.

      Change:
        turnHandling.interruption.minWords: 3 → 2

      Risk:
        It may then stop for "mhm".

      Saved hotato-fixplan.json. Nothing else was changed.
      Next: hotato patch hotato-fixplan.json --out patch.json
      [exit 0]"
    `);
    expect(screen(await run(PATCH))).toMatchInlineSnapshot(`
      "Change:
        turnHandling.interruption.minWords: 3 → 2

      Set this in the agent's source, and keep the options that are beside it.
        agent.ts:3: new AgentSession({ turnHandling: { interruption: { minWords: 2 } } })

      Then run the checks again. The command "fix trial" compares the two runs.

      Nothing was changed.
      [exit 0]"
    `);
  });

  test.each([
    ['agent.py', 'InterruptionOptions(min_words=2)'],
    ['older.py', 'AgentSession(min_interruption_duration=0.4)'],
  ])("an edit keeps to %s's spelling", async (file, snippet) => {
    const { json } = await start(RUNS.miss);
    await json(`plan run.json --stack livekit --config ${file}`);
    expect((await json(PATCH)).artifact.source_edit).toMatchObject({ snippet, file, line: 1 });
  });

  test('a request has the whole plan', async (context) => {
    const { run, flags } = await startHosted(context, 'vapi', RUNS.miss);
    await run(`plan run.json ${flags}`);
    expect(screen(await run(PATCH))).toMatchInlineSnapshot(`
      "Change:
        stopSpeakingPlan.numWords: 3 → 2

      This changes the assistant whose id you put in STAGING_ASSISTANT_ID, and does not run without one.
        curl -X PATCH "https://api.vapi.ai/assistant/\${STAGING_ASSISTANT_ID:?}" \\
          -H "Authorization: Bearer $VAPI_API_KEY" \\
          -H "Content-Type: application/json" \\
          -d '{"stopSpeakingPlan":{"numWords":2,"voiceSeconds":0.3,"backoffSeconds":2,"acknowledgementPhrases":["that'\\''s right"]}}'

      To try it on a new copy of the agent, save this patch with --out, and give it to the command "apply --clone".
      Then run the checks again. The command "fix trial" compares the two runs.

      Nothing was changed.
      [exit 0]"
    `);
  });

  test.skipIf(process.platform === 'win32')(
    'a shell hands curl the body as it is, and only with an id',
    async (context) => {
      const stopSpeakingPlan = { numWords: 3, interruptionPhrases: ["it's $(echo a) `b` \\", '##[c]\n\u2028é'] };
      const { json, flags, add, cwd } = await startHosted(context, 'vapi', RUNS.miss, { stopSpeakingPlan });
      await json(`plan run.json ${flags}`);
      const { curl } = (await json(PATCH)).artifact;
      add({ 'send.sh': `curl() { printf '%s\\n' "$@"; }\n${curl}` });
      const args = (await shell('STAGING_ASSISTANT_ID=copy-1 sh send.sh', cwd)).output.trim().split('\n');
      expect(args[2]).toBe('https://api.vapi.ai/assistant/copy-1');
      expect(JSON.parse(args.at(-1))).toEqual({ stopSpeakingPlan: { ...stopSpeakingPlan, numWords: 2 } });
      expect((await shell('sh send.sh', cwd)).output).not.toContain('PATCH');
    },
  );

  test('a plan that holds a secret is neither saved nor sent by halves', async (context) => {
    const smartEndpointingPlan = { provider: 'custom-endpointing-model', server: { headers: { a: 'hush' } } };
    const startSpeakingPlan = { waitSeconds: 1, smartEndpointingPlan };
    const { json, flags, read } = await startHosted(context, 'vapi', RUNS['slow answer'], { startSpeakingPlan });
    await json(`plan run.json ${flags}`);
    const { artifact, reason } = await json(PATCH);
    expect([artifact, read('hotato-fixplan.json').includes('hush')]).toEqual([null, false]);
    expect(reason).toMatchInlineSnapshot(
      `"Vapi may drop whatever a patch leaves out of startSpeakingPlan, and startSpeakingPlan.smartEndpointingPlan.server may hold a secret, which no plan keeps. Make the change in the dashboard."`,
    );
  });

  const planOf = (stack, field, to) => ({
    schema: 'hotato.fixplan.v1',
    target: { stack, inspected: true },
    decision: 'propose_one_step',
    changes: [{ field, from: 3, to, direction: 'decrease', bounds: [0, 10] }],
  });
  test.each([
    ['livekit', 'turn_handling.interruption.min_words', 2, undefined],
    ['livekit', 'turnHandling.interruption.minDuration', 0.4, 'seems not to be in milliseconds'],
    ['livekit', 'turn_handling.interruption.min_duration', 400, 'seems not to be in seconds'],
    ['retell', 'interruption_sensitivity', 0.5, undefined],
    ['vapi', 'stopSpeakingPlan.numWords', 2, 'Plan again with --assistant-id'],
    ['vapi', 'stopSpeakingPlan.numWords', 11, 'is above 10'],
    ['vapi', 'stopSpeakingPlan.numWords', 1.5, 'is not a whole number'],
    ['vapi', 'stopSpeakingPlan.numWords', '2', 'is not a number'],
    ['vapi', 'server.url', 2, 'is not a setting that hotato knows'],
  ])("a plan of the Python tool's, or an edited one: %s %s %j", async (stack, field, to, reason) => {
    const patch = await projectWith({ 'hotato-fixplan.json': planOf(stack, field, to) }).json(PATCH);
    expect([patch.config_patchable, patch.reason]).toEqual([!reason, reason && expect.stringContaining(reason)]);
  });
});
