import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, hotato } from '../support/index.js';
import { assistant, ollamaChat, serveJudge as serve } from '../support/judge.js';

const KEY = 'sk-not-a-real-key';
const RUBRICS = `version: 1
rubrics:
  - id: apologised
    kind: judge_rubric
    dimension: conversation
    criterion: The agent apologises.
    evidence: [transcript]
`;
const TRANSCRIPT = [
  { role: 'caller', text: 'It arrived broken.' },
  { role: 'agent', text: 'I am sorry to hear that.' },
];
const PASS = { rationale: 'It says sorry.', turns: [1], spans: [], verdict: 'pass' };
const FAIL = { ...PASS, rationale: 'It is curt.', verdict: 'fail' };

const completion = (vote, rest) => ({
  body: {
    object: 'chat.completion',
    model: 'small',
    choices: [{ index: 0, message: { ...assistant(vote), refusal: null }, finish_reason: 'stop', ...rest }],
  },
});

const project = (files) => folderWith({ 'rubrics.yaml': RUBRICS, 'call.json': TRANSCRIPT, ...files });

async function rubricRun(flags, cwd = project(), key = '') {
  const command = `rubric run --rubrics rubrics.yaml --transcript call.json ${flags}`.trim();
  const { status, output } = await hotato(command, cwd, { HOTATO_JUDGE_API_KEY: key });
  return { status, output };
}

describe('providers', () => {
  test('Ollama is asked for one whole vote on the whole call', async () => {
    const { ollama, requests } = await serve(() => ollamaChat(PASS));
    const long = project({ 'call.json': [...TRANSCRIPT, { role: 'caller', text: 'Well. '.repeat(8000) }] });
    const { status, output } = await rubricRun(`${ollama} --gate-judge --format json`, long);
    expect(requests).toMatchObject([
      {
        path: '/api/chat',
        authorization: undefined,
        body: {
          model: 'small',
          messages: [{ role: 'system' }, { role: 'user', content: expect.stringContaining('It arrived broken.') }],
          stream: false,
          format: { type: 'object' },
          truncate: false,
          shift: false,
          options: { temperature: 0, num_ctx: 32_768 },
        },
      },
    ]);
    expect(status).toBe(0);
    expect(JSON.parse(output)).toEqual({
      tool: 'hotato',
      schema_version: '1',
      schema: 'rubric.v1',
      advisory: false,
      gated: true,
      exit_code: 0,
      results: [
        {
          id: 'apologised',
          kind: 'judge_rubric',
          deterministic: false,
          status: 'PASS',
          dimension: 'conversation',
          reason: 'It says sorry.',
          model: 'small',
          prompt_sha256: expect.stringMatching(/^[0-9a-f]{64}$/),
          votes: [{ ...PASS, cached: false }],
          cited_turns: [1],
          cited_spans: [],
        },
      ],
      summary: { pass: 1, fail: 0, inconclusive: 0, error: 0 },
    });
  });

  test('an OpenAI-compatible server gets the key, the schema and the trace', async () => {
    const { openai, requests } = await serve(() => completion({ ...PASS, turns: [], spans: ['s_0'] }));
    const folder = project({
      'rubrics.yaml': RUBRICS.replace('[transcript]', '[tool_trace]'),
      'trace.jsonl': '{"type":"tool_call","name":"issue_refund","time_sec":3}\n',
    });
    const { output } = await rubricRun(`${openai} --trace trace.jsonl`, folder, `${KEY}\n`);
    expect(output).toMatch(/PASS.*cites s_0/s);
    expect(requests).toMatchObject([
      {
        path: '/v1/chat/completions',
        authorization: `Bearer ${KEY}`,
        body: {
          messages: [{}, { content: expect.stringContaining('issue_refund') }],
          response_format: { type: 'json_schema', json_schema: { name: 'answer', strict: true } },
        },
      },
    ]);
  });

  test('a model that takes no temperature is asked again without one', async () => {
    const refusal = { status: 400, body: { error: { message: 'Unsupported value', param: 'temperature' } } };
    const { openai } = await serve((body) => ('temperature' in body ? refusal : completion(PASS)));
    expect((await rubricRun(`${openai} --gate-judge`)).status).toBe(0);
  });

  test.each([
    ['ollama', "(model 'small' not found)", () => ({ status: 404, body: { error: "model 'small' not found" } })],
    ['ollama', 'ran out of tokens', () => ollamaChat(PASS, { done_reason: 'length' })],
    ['ollama', 'may have been cut', ({ options }) => ollamaChat(PASS, { prompt_eval_count: options.num_ctx })],
    ['ollama', 'has no message', () => completion(PASS)],
    ['ollama', 'over the limit of 1 MB', () => ollamaChat({ ...PASS, rationale: 'a'.repeat(2 ** 20) })],
    ['ollama', 'Check that the judge is running', (_, response) => void response.destroy()],
    ['openai', 'Run again later', () => ({ status: 429, body: { error: { message: `Slow down, ${KEY}` } } })],
    ['openai', 'Set HOTATO_JUDGE_API_KEY', () => ({ status: 401, body: { error: { message: KEY.slice(0, 9) } } })],
    ['openai', 'refused to judge', () => completion(PASS, { message: { content: null, refusal: 'No.' } })],
  ])(
    'a failure of %s says "%s", fails the gate, and neither shows the key nor is cached',
    async (name, cause, answer) => {
      const folder = project();
      const { status, output } = await rubricRun(`${(await serve(answer))[name]} --gate-judge`, folder, KEY);
      expect(output).toContain('ERROR  apologised');
      expect(output).toContain(cause);
      expect(output).not.toContain('sk-');
      expect(status).toBe(2);
      expect(existsSync(join(folder, '.hotato'))).toBe(false);
    },
  );

  test('a reply that stalls half way is given up', async () => {
    const { ollama } = await serve((_, response) => void response.write('{"message":'));
    expect((await rubricRun(`${ollama} --judge-timeout 0.2`)).output).toContain('did not answer in 0.2 s');
  });
});

describe('what is sent, and where', () => {
  test('nothing is sent until a model is named, by a flag or by the rubric', async () => {
    const { url, ollama, requests } = await serve(() => ollamaChat(PASS));
    expect(await rubricRun(`--judge-endpoint ${url} --gate-judge`)).toEqual({
      status: 2,
      output: expect.stringContaining('Name a model with --judge-model'),
    });
    const pinned = project({ 'rubrics.yaml': `${RUBRICS}    evaluation: { model: pinned }\n` });
    await rubricRun(`--judge-endpoint ${url}`, pinned);
    await rubricRun(ollama, pinned);
    expect(requests.map(({ body }) => body.model)).toEqual(['pinned', 'small']);
  });

  test('an endpoint off this machine is refused up front', async () => {
    // With no model named, this could not connect even if the guard were broken.
    expect(await rubricRun('--judge-endpoint https://judge.example')).toEqual({
      status: 2,
      output: expect.stringContaining('--judge-egress-opt-in'),
    });
  });

  test('a model that Ollama would forward is refused unless the user opts in', async () => {
    const { url, requests } = await serve(() => ollamaChat(PASS));
    const flags = `--judge-endpoint ${url} --judge-model large:cloud`;
    expect([(await rubricRun(flags)).status, requests.length]).toEqual([2, 0]);
    expect([(await rubricRun(`${flags} --judge-egress-opt-in`)).status, requests.length]).toEqual([0, 1]);
  });

  test('a redirect is not followed', async () => {
    const elsewhere = await serve(() => completion(PASS));
    const { openai } = await serve(() => ({ status: 307, headers: { location: elsewhere.url } }));
    expect((await rubricRun(openai, project(), KEY)).output).toContain('a redirect, which is never followed');
    expect(elsewhere.requests).toEqual([]);
  });

  test('a second run takes its vote from the cache, which holds neither the call nor the key', async () => {
    const { ollama, requests } = await serve(() => ollamaChat(PASS));
    const folder = project();
    await rubricRun(ollama, folder, KEY);
    expect((await rubricRun(ollama, folder)).output).toContain('1 vote (1 cached)');
    const cache = join(folder, '.hotato/judge-cache');
    expect(readFileSync(join(cache, readdirSync(cache)[0]), 'utf8')).not.toMatch(/broken|sk-/);
    expect(requests).toHaveLength(1);
    await rubricRun(`${ollama} --no-judge-cache`, folder);
    await rubricRun(`${ollama} --judge-cache votes`, folder);
    expect([requests.length, readdirSync(join(folder, 'votes')).length]).toEqual([3, 1]);
  });
});

describe('the command', () => {
  test("a failure is advisory unless gated, and the judge's words stay on their line", async () => {
    const { ollama } = await serve(() => ollamaChat({ ...FAIL, rationale: 'It is curt.\n::error::x' }));
    expect(await rubricRun(ollama)).toEqual({
      status: 0,
      output: `1 rubric (not deterministic): 1 failed
  FAIL  apologised (conversation)
      Why: It is curt. ::error::x
      Judge: small; 1 vote; cites turn 1

These results are advisory. Add --gate-judge to let them decide the exit code.
`,
    });
    expect((await rubricRun(`${ollama} --gate-judge`)).status).toBe(1);
  });

  test.each([
    [/rubrics.yaml:6: .*"criteria".*"criterion"/, RUBRICS.replace('criterion', 'criteria')],
    [/rubrics.yaml:7: .*"tool_trace"/, RUBRICS.replace('[transcript]', '[tool-trace]')],
    [/rubrics.yaml:8: .*repetitions/, `${RUBRICS}    evaluation: { repetitions: 0 }\n`],
    [/rubrics.yaml:8: the id "[\w-]+" is used twice/, RUBRICS + RUBRICS.split('rubrics:\n')[1]],
    [/rubrics.yaml:1: rubrics must list at least one/, 'rubrics: []'],
  ])('a faulty file is refused: %s', async (message, rubrics) => {
    expect(await rubricRun('', project({ 'rubrics.yaml': rubrics }))).toEqual({
      status: 2,
      output: expect.stringMatching(message),
    });
  });

  test('description and x- keys are free', async () => {
    const rubrics = `x-team: voice\n${RUBRICS}    description: Tone.\n    x-owner: support\n`;
    expect(await rubricRun('', project({ 'rubrics.yaml': rubrics }))).toEqual({
      status: 0,
      output: expect.stringContaining('INCONCLUSIVE  apologised'),
    });
  });
});
