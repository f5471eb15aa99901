import { expect, test } from 'vitest';
import { expectToFitSchema, folderWith, hotato, hotatoJson, interruption } from '../support/index.js';

const folder = folderWith({ 'slow.wav': interruption({ stopAfter: 1.2, replyAt: 7, durationSec: 10 }) });

async function printAdvice(flags) {
  const { stdout } = await hotato(`run --stereo slow.wav --onset 2 ${flags}`, folder);
  return /^ *Try .*(\n.+)*/m.exec(stdout)[0];
}

test('advice says when a default is already at its limit', async () => {
  expect(await printAdvice('--stack retell')).toMatchInlineSnapshot(`
    "  Try (retell): raise interruption_sensitivity. Risk: it may then stop for "mhm".
      interruption_sensitivity is 0 to 1, and 1 by default. It goes no higher, so this helps only if you have changed it. At 0 the agent never stops."
  `);
  expect(await printAdvice('--stack twilio')).toMatchInlineSnapshot(`
    "  Try (twilio): raise ConversationRelay.interruptSensitivity, or on Media Streams send "clear" when the caller speaks. Risk: it may then stop for "mhm".
      ConversationRelay.interruptSensitivity is low, medium or high, and high by default. It goes no higher, so this helps only if you have changed it."
  `);
});

test("advice gives LiveKit's names and units in both languages", async () => {
  expect(await printAdvice('--stack livekit')).toMatchInlineSnapshot(`
    "  Try (livekit): lower turnHandling.interruption.minDuration or minWords. Risk: it may then stop for "mhm".
      turnHandling.interruption.minDuration is 0 ms or more, and 500 ms by default. In Python it is turn_handling.interruption.min_duration, in seconds.
      turnHandling.interruption.minWords is 0 or more, and 0 by default. It goes no lower, so this helps only if you have changed it. It needs speech-to-text. In Python it is turn_handling.interruption.min_words."
  `);
});

test('advice on a slow answer says what a setting cannot do', async () => {
  expect(await printAdvice('--stack vapi --expect respond')).toMatchInlineSnapshot(`
    "  Try (vapi): lower startSpeakingPlan.transcriptionEndpointingPlan.onNoPunctuationSeconds or startSpeakingPlan.waitSeconds. Risk: it may then cut in when the caller pauses.
      startSpeakingPlan.transcriptionEndpointingPlan.onNoPunctuationSeconds is 0 to 3 s, and 1.5 s by default. It is not used with smart endpointing, or with a transcriber that ends turns itself.
      startSpeakingPlan.waitSeconds is 0 to 5 s, and 0.4 s by default. It is only a floor, and does nothing to an answer that takes longer anyway."
  `);
  expect(await printAdvice('--stack pipecat --expect respond')).toMatchInlineSnapshot(`
    "  Try (pipecat): lower SmartTurnParams.stop_secs or SpeechTimeoutUserTurnStopStrategy.user_speech_timeout. Risk: it may then cut in when the caller pauses.
      SmartTurnParams.stop_secs is 0 s or more, and 3 s by default. It is the longest that the default stop strategy waits. Leave VADParams.stop_secs at 0.2, which the stop strategies assume.
      SpeechTimeoutUserTurnStopStrategy.user_speech_timeout is 0 s or more, and 0.6 s by default. It counts only where this is the stop strategy."
  `);
});

test('JSON has each setting as data, beside the sentence', async () => {
  const { json } = await hotatoJson('run --stereo slow.wav --onset 2 --stack livekit', folder);
  expectToFitSchema(json, 'envelope');
  expect(json.events[0].fix.knob).toMatchObject({
    direction: 'lower',
    parameter: 'turnHandling.interruption.minDuration or minWords',
    settings: [
      {
        path: 'turnHandling.interruption.minDuration',
        unit: 'milliseconds',
        range: { min: 0, max: null },
        default: 500,
        direction: 'lower',
        default_at_limit: false,
        python: { path: 'turn_handling.interruption.min_duration', unit: 'seconds', default: 0.5 },
      },
      { path: 'turnHandling.interruption.minWords', default_at_limit: true },
    ],
  });
});
