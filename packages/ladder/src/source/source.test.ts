import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { summariseInspection } from '../inspect/summarise.js';
import { inspectSource } from './index.js';

const folder = mkdtempSync(join(tmpdir(), 'hotato-source-'));
afterAll(() => rmSync(folder, { recursive: true }));

function inspect(name, text, stack = 'livekit') {
  writeFileSync(join(folder, name), text);
  return summariseInspection(inspectSource(stack, join(folder, name)));
}

/** The words needed to interrupt, or why they are not known. */
function readWords(...args) {
  const { turn_taking: found, notes } = inspect(...args);
  return found.interrupt_min_words ?? notes[0].replace(/^\S+ \S+ /, '');
}

const session = (words) => `new voice.AgentSession({ turnHandling: { interruption: { ${words} } } });`;
const pySession = (words) => `AgentSession(turn_handling={"interruption": {"min_words": ${words}}})`;

describe('LiveKit', () => {
  test.each([
    [
      'a.ts',
      'new AgentSession<Data>({ turnHandling: { interruption: { minWords: 2, minDuration: 700 }, endpointing: { minDelay: 1_500 } } })',
    ],
    [
      'a.cjs',
      'new voice.AgentSession({ voiceOptions: { minInterruptionWords: 2, minInterruptionDuration: 700, minEndpointingDelay: 1500 } })',
    ],
    [
      'a.mjs',
      'new pipeline.VoicePipelineAgent(vad, stt, llm, tts, { interruptMinWords: 2, interruptSpeechDuration: 700, minEndpointingDelay: 1500 })',
    ],
    [
      'a.py',
      'AgentSession[Data](turn_handling=TurnHandlingOptions(interruption=InterruptionOptions(min_words=2, min_duration=.7), endpointing=dict(min_delay=1.5)))',
    ],
    [
      'a.py',
      `agents.AgentSession(turn_handling={'interruption': {"min_words": 2, "min_duration": 0.7}, "endpointing": {"min_delay": 15e-1}})`,
    ],
    ['a.py', 'AgentSession(min_interruption_words=2, min_interruption_duration=0.7, min_endpointing_delay=1.5)'],
    ['a.py', 'VoicePipelineAgent(interrupt_min_words=2, interrupt_speech_duration=0.7, min_endpointing_delay=1.5)'],
    ['a.py', 'a = InterruptionOptions(min_words=2, min_duration=0.7)\nb = EndpointingOptions(min_delay=1.5)'],
  ])('every spelling gives the same seconds: %s, %s', (name, text) => {
    expect(inspect(name, text).turn_taking).toMatchObject({
      interrupt_min_words: 2,
      interrupt_voice_seconds: 0.7,
      endpointing_wait_seconds: 1.5,
      resume_backoff_seconds: null,
    });
  });

  test.each([
    [`const WORDS = 2 as const;\nexport default () => ${session('minWords: WORDS')}`, 2],
    [`const minWords = 5;\nfunction a() { const minWords = 2; ${session('minWords')} }`, 2],
    ['const turnHandling = { interruption: { "minWords": 2 } } satisfies T;\nnew AgentSession({ turnHandling });', 2],
    ["import { AgentSession as S } from 'x';\nnew S({ turnHandling: { interruption: { minWords: 2 } } });", 2],
    [session('...base, minWords: 2'), 2],
    [
      'new AgentSession({ voiceOptions: { minInterruptionWords: 5 }, turnHandling: { interruption: { minWords: 2 } } })',
      2,
    ],
    [`// ${session('minWords: 9')}\nconst prompt = \`${session('minWords: 9')}\`;\n${session('')}`, 'is not set.'],
    [`const other = { minWords: 9 };\n${session('minWords: undefined')}`, 'is not set.'],
    [session('minWords: 1 + 1'), 'is computed on line 1.'],
    [session('get minWords() { return 2; }'), 'is computed on line 1.'],
    [session("minWords: 'sk-secret'"), 'is not a number, on line 1.'],
    [session('minWords: isLoud ? 3 : 1'), 'depends on a condition on line 1.'],
    [session('minWords: 2,\n...overrides'), 'may be set by what is spread or passed on line 2.'],
    [session('minWords: 2,\n[key]: 3'), 'may be set by what is spread or passed on line 2.'],
    [session('minWords: 2,\nminWords: 3'), 'is set twice, on lines 1 and 2.'],
    [`${session('minWords: 2')}\n${session('')}`, 'differs between lines 1 and 2.'],
    [`if (isLoud)\n${session('minWords: 2')}`, 'is set only under a condition, on line 2.'],
    [
      `let n = 2;\nif (isLoud) n++;\n${session('minWords: n')}`,
      'comes from n on line 3, which is set again on line 2.',
    ],
    [
      `const n = 2;\n({ n = 3 }) => ${session('minWords: n')}`,
      'comes from n on line 2, which is not a constant of this file.',
    ],
    [
      `var n = 2;\ntry { var n = 3; } finally {}\n${session('minWords: n')}`,
      'comes from n on line 3, which is set again on line 2.',
    ],
    [`const a = b, b = a;\n${session('minWords: a')}`, 'comes from a on line 1, which is not a constant of this file.'],
    [
      'const o = { turnHandling: {} };\nObject.assign(o, more);\nnew AgentSession(o);',
      'comes from o on line 3, which line 2 also uses, and may change.',
    ],
    [
      `${session('minWords: 2')}\ns.sessionOptions.turnHandling.interruption.minWords = 4;`,
      'may be changed on line 2.',
    ],
    [`${session('minWords: 2')}\nnew voice.Agent({ turnHandling: choose() });`, 'may be changed on line 2.'],
    [
      `${session('minWords: 2')}\nAgent.create({ turnHandling: { interruption: { minWords: 4 } } });`,
      'may be changed on line 2.',
    ],
    [`${session('minWords: 2')}\nnew Clerk({ turnHandling: { endpointing: { minDelay: 900 } } });`, 2],
    ['export const minWords = 2;', 'may be set in another file, since this one makes no AgentSession.'],
  ])('in TypeScript, %j gives %j', (text, words) => {
    expect(readWords('a.ts', text)).toBe(words);
  });

  test.each([
    [`WORDS: Final[int] = 2\nasync def main():\n    ${pySession('(WORDS)')}`, 2],
    [`if __name__ == "__main__":\n    try:\n        ${pySession('2  # two\n')}\n    finally:\n        pass`, 2],
    [
      'from livekit.agents import AgentSession as S\nmin_interruption_words = 2\nS(min_interruption_words=min_interruption_words)',
      2,
    ],
    ['turn_handling = {"interruption": {"min_words": 2}}\nAgentSession(turn_handling=turn_handling)', 2],
    [`# ${pySession(9)}\n'''${pySession(9)}'''\nAgentSession(min_interruption_words=NOT_GIVEN)`, 'is not set.'],
    ['AgentSession(min_interruption_words=9, turn_handling={})', 'is not set.'],
    [pySession('int(os.getenv("WORDS", 2))'), 'is computed on line 1.'],
    ['AgentSession(min_interruption_words=1 + 1)', 'is computed on line 1.'],
    [pySession('3 if loud else 1'), 'depends on a condition on line 1.'],
    [pySession('2,\n**more'), 'may be set by what is spread or passed on line 2.'],
    ['AgentSession(**options)', 'may be set by what is spread or passed on line 1.'],
    [`N = 2\nN += 1\n${pySession('N')}`, 'comes from N on line 3, which is set again on line 2.'],
    [`N = 2\nM, N = 1, 3\n${pySession('N')}`, 'comes from N on line 3, which is set again on line 2.'],
    [`N = 2\nfor N in all: pass\n${pySession('N')}`, 'comes from N on line 3, which is set again on line 2.'],
    [`N = 2\nfrom local import N\n${pySession('N')}`, 'comes from N on line 3, which is set again on line 2.'],
    [
      `N = 2\ndef f():\n    global N\n    N = 3\n${pySession('N')}`,
      'comes from N on line 5, which is set again on line 3.',
    ],
    [`N = 2\ndef f(N=3):\n    ${pySession('N')}`, 'comes from N on line 3, which is not a constant of this file.'],
    [`if loud:\n    N = 2\n${pySession('N')}`, 'comes from N on line 3, which is not a constant of this file.'],
    [
      'o = {}\no["interruption"] = more\nAgentSession(turn_handling=o)',
      'comes from o on line 3, which line 2 also uses, and may change.',
    ],
    [`${pySession(2)}\nClerk(turn_handling=strict)`, 'may be changed on line 2.'],
    [`${pySession(2)}\ns.options.min_interruption_words = 4`, 'may be changed on line 2.'],
  ])('in Python, %j gives %j', (text, words) => {
    expect(readWords('a.py', text)).toBe(words);
  });

  test("an agent's own delay beats its session's", () => {
    const text =
      'class A(Agent):\n    def __init__(self):\n        super().__init__(min_endpointing_delay=2)\nAgentSession(min_endpointing_delay=1, min_interruption_words=2)';
    const { turn_taking: found, notes } = inspect('a.py', text);
    expect(found).toMatchObject({ endpointing_wait_seconds: null, interrupt_min_words: 2 });
    expect(notes).toContain('endpointing_wait_seconds: AgentSession.min_endpointing_delay may be changed on line 3.');
  });

  test('options that the SDK ignores, and seconds in place of milliseconds, are pointed out', () => {
    const js = inspect(
      'a.js',
      'new AgentSession({ minInterruptionWords: 2, voiceOptions: { minInterruptionDuration: 0.6 } })',
    );
    const python = inspect('a.py', 'AgentSession(turn_handling={}, allow_interruptions=False)');
    expect([...js.observations, js.notes.at(-1), python.notes.at(-1)]).toMatchInlineSnapshot(`
      [
        "voiceOptions.minInterruptionDuration is 0.6, and JavaScript takes it in milliseconds.",
        "minInterruptionWords does nothing among the options of the session on line 1. Use turnHandling.interruption.minWords.",
        "allow_interruptions does nothing, since the session on line 1 is also given turn_handling.",
      ]
    `);
  });

  test("the example's minDuration is an argument, and so is not taken for its default", () => {
    const found = inspect('a.ts', readFileSync(join(__dirname, '../../../../examples/livekit-agent/agent.ts')));
    expect(found.turn_taking).toMatchObject({ interrupt_voice_seconds: null, backchannel_aware: false });
    expect(found.notes).toContainEqual(expect.stringMatching(/minDuration comes from minDuration on line \d+/));
  });
});

describe('Pipecat', () => {
  const read = (text) => inspect('bot.py', text, 'pipecat');

  test('the stop strategy gives the wait, and the VAD does where there is none', () => {
    const vad = 'p = VADParams(start_secs=0.6, stop_secs=0.8)\nSileroVADAnalyzer(params=p)\n';
    expect(read(vad).turn_taking).toMatchObject({ interrupt_voice_seconds: 0.6, endpointing_wait_seconds: 0.8 });
    for (const stop of [
      'SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=1.)',
      'TranscriptionUserTurnStopStrategy(timeout=1)',
    ])
      expect(read(vad + stop).turn_taking.endpointing_wait_seconds).toBe(1);
  });

  test.each([
    ['start=[MinWordsUserTurnStartStrategy(min_words=3)]', 3],
    ['PipelineParams(interruption_strategies=[MinWordsInterruptionStrategy(min_words=3)])', 3],
    ['s = MinWordsUserTurnStartStrategy(min_words=3) if loud else None', 'is set only under a condition, on line 1.'],
    ['s = MinWordsUserTurnStartStrategy(min_words=3)\ns.min_words = 1', 'may be changed on line 2.'],
    ['VADParams()', 'is not in this file, which makes no MinWordsUserTurnStartStrategy.'],
  ])('%j gives %j', (text, words) => {
    expect(readWords('bot.py', text, 'pipecat')).toBe(words);
  });

  test('several transports give a value only if they agree', () => {
    const daily = 'a = lambda: SileroVADAnalyzer(params=VADParams(start_secs=0.3))\n';
    const readStart = (text) => read(text).turn_taking.interrupt_voice_seconds;
    const others = [daily, 'SileroVADAnalyzer()', 'SileroVADAnalyzer(params=imported)'];
    expect(others.map((other) => readStart(daily + other))).toEqual([0.3, null, null]);
  });
});

describe('a file', () => {
  test.each([
    'def f():\n    yield\n    x = 1. if a else 2.',
    'async def f():\n    async with (\n        a() as b,\n        c(),\n    ):\n        d = 1\n        e = 2',
    'with a() as (b, c), d as self.e:\n    pass',
    'match event:\n    case Started() | []:\n        pass',
    'for a, *b in c:\n    print(f"{a["x"]!r:>{w}}")',
  ])('of Python may hold %j', (text) => {
    expect(readWords('a.py', `${text}\n${pySession(2)}\n`)).toBe(2);
  });

  test('may have a byte order mark and Windows line ends', () => {
    expect(readWords('a.py', `\ufeffN = 2\r\n\r\ndef f():\r\n    ${pySession('N')}\r\n`)).toBe(2);
  });

  test('may hold JSX, decorators or a cast in angle brackets', () => {
    expect(readWords('a.tsx', `@sealed class A { @log f() { return <b />; } }\n${session('minWords: 2')}`)).toBe(2);
    expect(readWords('a.mts', `#!/usr/bin/env node\nawait ${session('minWords: <number>2')}`)).toBe(2);
  });

  test.each([
    ['a.ts', 'const a = 1;\nconst sk_secret = 1, sk_secret = 2;'],
    ['a.py', 'a = 1\nkey = sk_secret sk_secret\nb = 2'],
  ])('with a syntax error is refused by its line, and not quoted: %s', (name, text) => {
    expect(() => inspect(name, text)).toThrow(/a\.(ts|py):2: the syntax here[a-zA-Z ,.]+$/);
  });

  test.each([
    ['a.ts', `a = ${'['.repeat(50_000)}`, 'nested too deeply'],
    ['a.js', ' '.repeat(3e6), 'over the limit of 2 MB'],
    ['a.py', 'AgentSession()\n'.repeat(201), 'more than 200 calls'],
    ['a.yaml', 'minWords: 2', 'is not a TypeScript, JavaScript or Python file'],
  ])('%s that is no source of an agent is refused', (name, text, message) => {
    expect(() => inspect(name, text)).toThrow(message);
  });
});
