import { loadCall } from '@hotato/api';
import { rounded } from '@hotato/base';
import { renderCall } from '@hotato/corpus';
import { JsonTraceSerializer } from '@opentelemetry/otlp-transformer';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { recordSpans } from '../../../../test/support/opentelemetry.js';
import { examineCall } from '../incidents/examine.js';
import { scoreCall } from '../turns/score.js';
import { findTurns } from '../turns/turns.js';
import { divideWait } from './breakdown.js';
import { CLAIMANTS } from './claims.js';

const ask = (at) => ({ clip: 'opening-hours', at });
const reply = (at) => ({ clip: 'agent-reply', at });
/** A greeting and four answers, of which the second is slow. */
const WAV = renderCall({
  durationSec: 34,
  caller: [ask(3), ask(9), ask(20), ask(27)],
  agent: [reply(0.5), reply(5.8), reply(16.8), reply(23.2), reply(29.5)],
});
const UNTRACED = loadCall(WAV);
const TURNS = findTurns(UNTRACED.recording);
const ASKED = TURNS.caller[1].end;
const GAP = rounded(TURNS.agent[2].start - ASKED);

/** Each row is `[type, start, end, attributes]`, in seconds from the end of the question that is answered late. */
const toSpans = (rows) =>
  rows.map(([type, start, end, { name, ...attributes } = {}]) => ({
    type,
    name,
    start_sec: ASKED + start,
    end_sec: ASKED + end,
    attributes,
  }));

/** OTLP from the real SDK, whose clock has nothing to do with the recording's. */
function toOtlp(rows) {
  const stamp = (sec) => 1_760_000_000_000 + 1000 * (ASKED + sec);
  const spans = recordSpans((tracer) => {
    for (const [title, start, end, attributes] of rows)
      tracer.startSpan(title, { startTime: stamp(start), attributes }).end(stamp(end));
  });
  return JSON.parse(Buffer.from(JsonTraceSerializer.serializeRequest(spans)).toString());
}

const judge = (evidence, wav = WAV) => scoreCall(loadCall(wav, evidence), { expect: 'respond' });
const divide = (rows) => judge({ trace: toSpans(rows) }).moment.breakdown;
const listStages = ({ stages }) => Object.fromEntries(Object.entries(stages).filter(([, sec]) => sec > 0));

const TOOL = ['tool_call', 0.3, 5.8, { name: 'lookup_order' }];
const speaking = (type, turns) => turns.map(({ start, end }) => [type, start - ASKED, end - ASKED]);
const SPEAKING = [...speaking('user_speaking', TURNS.caller), ...speaking('agent_speaking', TURNS.agent)];

describe('the stages', () => {
  test.each([
    ['end_of_turn', 'slow-response'],
    ['stt', 'slow-recognition'],
    ['llm', 'slow-model'],
    ['tool_call', 'slow-tool'],
    ['tts', 'slow-synthesis'],
  ])('a long %s gets the advice on %s, and the verdict of the audio alone', (type, problem) => {
    const { advice, moment, status } = judge({ trace: toSpans([[type, 0.2, 5, { name: 'x' }]]) });
    expect(advice.problem).toBe(problem);
    expect(advice.knob !== null).toBe(type === 'end_of_turn');
    const { reasons, ...untraced } = scoreCall(UNTRACED, { expect: 'respond' }).moment;
    expect({ status, ...moment }).toMatchObject({ status: 'fail', ...untraced });
  });

  test.each([
    ['Node', 1000],
    ['Python', 1],
  ])('of LiveKit on %s, which drafts a reply before the turn ends, and opens its voice early', (_, perSec) => {
    const breakdown = divide([
      ['agent_session', -9, 20],
      ['user_turn', -2, 0.8, { 'lk.transcription_delay': 0.3 * perSec, 'lk.end_of_turn_delay': 0.8 * perSec }],
      ['agent_turn', 0.3, 9],
      ['llm_node', 0.3, 8, { 'lk.response.ttft': 1 }],
      ['llm_request', 0.3, 8, { 'gen_ai.operation.name': 'chat' }],
      ['tts_node', 0.31, 9, { 'lk.response.ttfb': 0.4 }],
      ['tts_request', 0.32, 9],
    ]);
    const model = rounded(GAP - 1.2);
    expect(listStages(breakdown)).toEqual({ recognition: 0.3, endOfTurn: 0.5, model, synthesis: 0.4 });
  });

  test.each([
    ['that lasts until the transcript', -2],
    ['that marks only its arrival', 0.399],
  ])('of Pipecat, with a span for recognition %s', (_, start) => {
    const breakdown = divide([
      ['turn', -2, 9],
      ['stt', start, 0.4],
      ['llm', 1, 3, { 'metrics.ttfb': 0.5 }],
      ['tts', 1.8, 9, { 'metrics.ttfb': 4 }],
    ]);
    expect(listStages(breakdown)).toEqual({ recognition: 0.4, endOfTurn: 0.6, model: 0.8, synthesis: 4 });
  });

  test.each([
    ['ai.streamText.doStream', {}, 'ai.toolCall', { 'ai.toolCall.name': 'lookup_order' }],
    ['chat gpt-5', { 'gen_ai.operation.name': 'chat' }, 'execute_tool lookup_order', {}],
    ['ChatCompletion', { 'openinference.span.kind': 'LLM' }, 'tool', { 'tool.name': 'lookup_order' }],
  ])('of %s, whose span holds that of its tool', (model, ofModel, tool, ofTool) => {
    const trace = toOtlp([...SPEAKING, [model, 0.5, 5.5, ofModel], [tool, 1, 5, ofTool]]);
    const { breakdown } = judge({ trace }).moment;
    expect(listStages(breakdown)).toEqual({ model: 1, tools: 4 });
    expect(breakdown).toMatchObject({ cause: 'tools', tools: ['lookup_order'] });
  });

  test('count tools that run at once only once, and only as far as the answer', () => {
    const breakdown = divide([
      ['tool_call', 1, 2, { name: 'quick' }],
      ['tool_call', 1, 9, { name: 'slow' }],
    ]);
    expect(breakdown).toMatchObject({ stages: { tools: rounded(GAP - 1) }, otherSec: 1, tools: ['slow', 'quick'] });
  });

  test('leave out an open stream, a job in the background and the voice of an earlier answer', () => {
    const breakdown = divide([
      ['stt', -9, 20],
      ['tool_call', -4, 12, { name: 'sync' }],
      ['tts', -5, 4],
      ['llm', 0.5, 1],
    ]);
    expect(listStages(breakdown)).toEqual({ model: 0.5 });
  });

  test('blame nothing when the trace explains little', () => {
    const { moment, advice } = judge({ trace: toSpans([['llm', 0.5, 2.5]]) });
    expect(moment.breakdown.cause).toBeNull();
    expect(advice).toMatchObject({ problem: 'unexplained-wait', knob: null });
    expect(moment.reasons).toMatchInlineSnapshot(`
      [
        "The agent took 5.88 s to answer (allowed: 2.00 s). The trace explains only 2.00 s of the 5.88 s wait: model 2.00 s.",
      ]
    `);
  });

  test('always add up to the wait, and never overlap', () => {
    const time = fc.double({ min: -2, max: 12, noNaN: true });
    const claim = fc.record({ by: fc.constantFrom(...Object.keys(CLAIMANTS)), start: time, end: time });
    const wait = { start: 1.234, end: 7.651 };
    fc.assert(
      fc.property(fc.array(claim), (claims) => {
        const breakdown = divideWait(wait, claims);
        const parts = [...Object.values(breakdown.stages), breakdown.otherSec];
        expect(parts.reduce((sum, sec) => sum + sec)).toBeCloseTo(6.417, 6);
        expect(Math.min(...parts)).toBeGreaterThanOrEqual(0);
        const edges = [wait.start, ...breakdown.stretches.flatMap(({ start, end }) => [start, end]), wait.end];
        expect(edges).toEqual(edges.toSorted((one, other) => one - other));
        expect(divideWait(wait, [...claims, ...claims].reverse())).toEqual(breakdown);
      }),
      { seed: 1 },
    );
  });
});

describe("a platform's log", () => {
  const logOf = (shiftSec) => {
    const said = (role, turns) =>
      turns.map(({ start }) => ({ role, message: 'Words', secondsFromStart: start + shiftSec }));
    const call = { id: 'a', function: { name: 'lookup_order', arguments: '{}' } };
    return [
      ...said('user', TURNS.caller),
      ...said('bot', TURNS.agent),
      { role: 'tool_calls', toolCalls: [call], secondsFromStart: ASKED + 0.3 + shiftSec },
      { role: 'tool_call_result', toolCallId: 'a', result: 'ok', secondsFromStart: ASKED + 5.8 + shiftSec },
    ];
  };

  test("gives its tool calls, from Vapi's times or ElevenLabs' durations", () => {
    expect(judge({ transcript: logOf(0) }).moment.breakdown.stages.tools).toBe(5.5);
    const turn = {
      role: 'agent',
      time_in_call_secs: 11,
      tool_calls: [{ request_id: 'a', tool_name: 'lookup_order' }],
      tool_results: [{ request_id: 'a', result_value: 'ok', tool_latency_secs: 5.5 }],
    };
    expect(judge({ transcript: [turn] }).moment.breakdown.stages.tools).toBe(5.5);
  });

  test('gives no breakdown where its words do not fit the audio', () => {
    expect(judge({ transcript: logOf(3.4) }).moment.breakdown).toBeNull();
  });

  test('says nothing of a wait in which no tool ran', () => {
    const trace = toSpans([['tool_call', -6, -5.5, { name: 'earlier' }]]);
    expect(judge({ trace })).toEqual(scoreCall(UNTRACED, { expect: 'respond' }));
  });
});

describe('the clock', () => {
  const OTLP_TOOL = ['execute_tool lookup_order', 0.3, 5.8];
  const findToolStart = (trace) =>
    judge({ trace }).moment.breakdown?.stretches.find(({ stage }) => stage === 'tools')?.start;

  test('of OTLP is found from who spoke when, wherever its first span lies', () => {
    const jitter = fc.array(fc.double({ min: -0.08, max: 0.08, noNaN: true }), { minLength: 9, maxLength: 9 });
    fc.assert(
      fc.property(fc.integer({ min: -600, max: 0 }), jitter, (firstSec, errors) => {
        const spoken = SPEAKING.map(([type, start, end], at) => [type, start + errors[at], end + errors[8 - at]]);
        const start = findToolStart(toOtlp([['worker', firstSec, firstSec], ...spoken, OTLP_TOOL]));
        expect(Math.abs(start - ASKED - 0.3)).toBeLessThan(0.1);
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  test("of Pipecat's OTLP is found from its voice's first audio", () => {
    const voices = TURNS.agent.map(({ start, end }) => [
      'tts',
      start - ASKED - 0.1,
      end - ASKED,
      { 'metrics.ttfb': 0.1 },
    ]);
    expect(findToolStart(toOtlp([['conversation', -40, 30], ...voices, OTLP_TOOL]))).toBeCloseTo(ASKED + 0.3);
  });

  test('of OTLP is taken as it is when its first span is as long as the recording', () => {
    expect(findToolStart(toOtlp([['call', -ASKED, 34 - ASKED], OTLP_TOOL]))).toBeCloseTo(ASKED + 0.3);
  });

  test('of a trace is corrected when its own speaking spans show it to be off', () => {
    const late = [...SPEAKING, TOOL].map(([type, start, end, rest]) => [type, start + 2, end + 2, rest]);
    expect(findToolStart(toSpans(late))).toBeCloseTo(ASKED + 0.3);
  });

  test.each([
    ['OTLP that has nothing to go by', toOtlp([['worker', -ASKED - 1, 0], OTLP_TOOL])],
    [
      'the trace of another call',
      toOtlp([...SPEAKING.map(([type, start, end]) => [type, 1.3 * start, 1.3 * end]), OTLP_TOOL]),
    ],
    ['a trace that goes on long after the recording', toSpans([TOOL, ['llm', 60, 61]])],
    ["a trace whose work starts in the caller's turns", toSpans([['llm', -1.6, 4]])],
  ])('is not guessed for %s', (_, trace) => {
    const { moment, advice } = judge({ trace });
    expect(moment.breakdown).toBeNull();
    expect(advice.problem).toBe('slow-response');
  });

  test('is not guessed where two would do', () => {
    const twice = [...SPEAKING, ...SPEAKING.map(([type, start, end]) => [type, start + 50, end + 50])];
    expect(judge({ trace: toOtlp([...twice, OTLP_TOOL]) }).moment.reasons).toMatchInlineSnapshot(`
      [
        "The agent took 5.88 s to answer (allowed: 2.00 s). The trace cannot show where that time went, since its times could not be matched to the recording's.",
      ]
    `);
  });
});

describe('an incident', () => {
  const examine = (scene, start, end) => {
    const trace = [{ type: 'tool_call', name: 'lookup_order', start_sec: start, end_sec: end }];
    const { incidents } = examineCall(loadCall(renderCall({ durationSec: 18, ...scene }), { trace }));
    return incidents.map(({ kind, detail, advice }) => `${kind}, ${advice?.problem}: ${detail}`);
  };

  test('of silence after a filler is put down to the tool that ran', () => {
    const scene = { caller: [ask(1)], agent: [reply(3.5), reply(12)] };
    expect([...examine(scene, 3.4, 11.5), ...examine(scene, 3.4, 5.5)]).toMatchInlineSnapshot(`
      [
        "dead-air, slow-tool: Nobody spoke for 7.25 s between two turns of the agent. It may have been working, or waiting for the caller. The trace shows where the 7.25 s wait went: tools 6.75 s (lookup_order), the rest 0.50 s.",
        "dead-air, undefined: Nobody spoke for 7.25 s between two turns of the agent. It may have been working, or waiting for the caller.",
      ]
    `);
  });

  test('covers all of a silence in which the caller asked again', () => {
    expect(examine({ caller: [ask(1), ask(8.5)], agent: [reply(15)] }, 3.4, 14.5)).toMatchInlineSnapshot(`
      [
        "dead-air, slow-tool: The caller waited 5.58 s and got no answer (allowed: 2.00 s). The caller spoke 2 times, and waited 10.16 s in all, before the agent did. The trace shows where the 12.08 s wait went: tools 11.10 s (lookup_order), the rest 0.98 s.",
      ]
    `);
  });
});
