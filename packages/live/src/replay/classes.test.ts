import { explore } from '@hotato/api';
import { readTracks, requireRecording, resample, scoreCall, withAudio } from '@hotato/core';
import { bundledSuite, CLIP_NAMES, makeNoise, rms, VOICE_RATE } from '@hotato/corpus';
import { expect, test } from 'vitest';
import { backchannel, callAgent, interrupt, noise, replay, replayAll, say } from '../index.js';
import { knowing, variedAgent } from '../testing/index.js';

const isRequest = knowing(['wait-hold-on', ...CLIP_NAMES.filter((name) => name.endsWith('-interruption'))]);
const isEnglishNod = knowing(['mhm', 'yeah']);

function deafAfterItsFirstSound() {
  let lastCall = -1;
  return ({ call }) => {
    const isFirst = call !== lastCall;
    lastCall = call;
    return isFirst ? 0.8 : Infinity;
  };
}

const AGENTS = {
  'is good': { answerAfter: 2.2, stopAfter: () => 0.6, stopsFor: isRequest, hearsFromDb: -55, learnsNoise: true },
  'ends a turn after 1.2 s': { answerAfter: 1.2 },
  'ends a turn after 3.4 s': { answerAfter: 3.4 },
  'only greets': { replies: [[1], []] },
  'stops for any sound': { stopAfter: () => 0.06 },
  'stops for any long sound': { stopAfter: () => 0.6 },
  'stops for any long sound, with no clear': { stopAfter: () => 0.6, sending: 'paced with no clear' },
  'ignores only English backchannels': { stopAfter: () => 0.16, stopsFor: (sound) => !isEnglishNod(sound) },
  'stops only for English': { stopAfter: () => 0.3, stopsFor: knowing(['wait-hold-on']) },
  'is deaf after a noise': { stopAfter: deafAfterItsFirstSound() },
  'never stops': { stopAfter: () => Infinity },
  'is deaf': { hearsFromDb: 10, replies: [[7]] },
};
const agentThat = (habit) => variedAgent({ replies: [[1], [7]], ...AGENTS[habit] });

const CLASSES = bundledSuite('classes', {});
const pick = (pattern) => CLASSES.filter(({ id }) => pattern.test(id));

async function listFaults(fixtures, transport) {
  const results = await replayAll(fixtures, { transport });
  return results.flatMap(({ id, score }) => (score.passed ? [] : `${id}: ${score.moment?.faults ?? score.status}`));
}

test('a good agent passes every call of every class', async () => {
  expect(await listFaults(CLASSES, agentThat('is good'))).toEqual([]);
});

test.each([
  ['ends a turn after 1.2 s', /^filler/, ['filler-1500ms: early-start', 'filler-2000ms: early-start']],
  ['ends a turn after 3.4 s', /^number-500/, ['number-500ms: slow-response']],
  ['only greets', /^sentence-500/, ['sentence-500ms: slow-response']],
  ['ignores only English backchannels', /^fr-/, ['fr-oui: false-stop', 'fr-daccord: false-stop']],
  ['stops only for English', /^ja-/, ['ja-interruption: missed-interruption']],
  ['stops for any sound', /^door/, ['door: false-stop']],
  ['stops for any long sound', /^(cough|typing|babble)$/, ['typing: false-stop', 'babble: false-stop']],
  ['stops for any long sound, with no clear', /^typing$/, ['typing: false-stop']],
  ['is deaf after a noise', /cough/, ['interruption-after-cough: missed-interruption']],
  ['never stops', /^traffic/, ['traffic-interruption: missed-interruption']],
  ['is deaf', /^de-(ja|int)/, ['de-interruption: missed-interruption']],
  ['stops for any sound', /^packet-loss/, ['packet-loss-backchannel: false-stop']],
])('an agent that %s fails just the calls of %s that it should', async (habit, ids, faults) => {
  expect(await listFaults(pick(ids), agentThat(habit))).toEqual(faults);
});

test('an agent with no greeting that cannot hear a quiet caller keeps its other verdicts', async () => {
  const transport = variedAgent({ replies: [[], [7]], hearsFromDb: -30 });
  const [clean, quiet] = await replayAll(pick(/^(narrowband|low-gain)-interruption/), { transport });
  expect([clean.score.status, quiet.score.status]).toEqual(['pass', 'not-scorable']);
  expect(quiet.score.reason).toMatchInlineSnapshot(
    `"The agent said nothing for 10 s after the caller spoke, so there was nothing to cut into. If it answers on a clean line, it cannot hear the caller on this one, or takes the noise for a turn that never ends. Check the threshold of its voice detector."`,
  );
});

function readSent(call, at, lengthSec) {
  const { input, channel } = requireRecording(call).sides.caller;
  return withAudio(input, (stream) => readTracks(stream, [channel], at, at + lengthSec))[0].samples;
}

test('the agent is sent the whole of a noise, and the whole of a pause', async () => {
  const [[typing], [pause]] = await Promise.all(
    pick(/^(typing|number-2000ms)$/)
      .reverse()
      .map((each) => replay(each, agentThat('is good'))),
  );
  const made = resample({ samples: makeNoise('typing'), sampleRate: VOICE_RATE }, 8000).samples;
  const sent = readSent(typing.call, typing.label.at, 1.8);
  expect(rms(sent.map((sample, at) => sample - made[at] / 2))).toBeLessThan(rms(sent) / 50);
  const [first, second] = requireRecording(pause.call).speech.caller.spans;
  expect(second.start - first.end).toBeCloseTo(2, 1);
});

test("a script takes a class's sounds and line", async () => {
  const script = [
    say('opening-hours'),
    backchannel('de-genau', { after: 0.5 }),
    noise({ sound: 'dishes', after: 2 }),
    interrupt('de-interruption', { after: 5 }),
  ];
  const call = await callAgent(agentThat('is good'), { script, conditions: { telephone: true, humDb: -30 } });
  expect(call.labels.map((label) => scoreCall(call, label).status)).toEqual(['pass', 'pass', 'pass']);
  expect(() => noise({ sound: 'couhg' })).toThrowErrorMatchingInlineSnapshot(
    `[HotatoError: "sound" in noise() must be one of cough, door, typing, ring, dishes, traffic, babble, not 'couhg'.]`,
  );
});

test('explore finds the noise that an agent stops for, on the least line that shows it', async () => {
  const options = { script: [say('opening-hours')], sounds: ['noise'], calls: 10, clips: { noise: 'ring' } };
  const found = await explore(agentThat('stops for any long sound'), { ...options, conditions: { telephone: true } });
  expect(found.failures.map(({ sound, conditions }) => [sound, conditions])).toEqual([['noise', {}]]);
});
