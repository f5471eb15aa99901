import { expect, test } from 'vitest';
import { adviseOn } from './advice.js';
import { STACKS } from './knobs.js';

const PROBLEMS = ['slow-yield', 'false-stop', 'echo', 'slow-response', 'early-start'];
const PLATFORMS = STACKS.filter((stack) => stack !== 'generic');
const listSettings = (problem, stack) => adviseOn(problem, stack).knob.settings;
const ALL = PLATFORMS.flatMap((stack) => PROBLEMS.flatMap((problem) => listSettings(problem, stack)));

test('each stack has a sentence for each problem', () => {
  const sentences = STACKS.flatMap((stack) =>
    PROBLEMS.map((problem) => {
      const { direction, parameter } = adviseOn(problem, stack).knob;
      return `${stack}, ${problem}: ${direction} ${parameter}`;
    }),
  );
  expect(sentences.join('\n')).toMatchInlineSnapshot(`
    "generic, slow-yield: lower the length of speech that counts as an interruption, and drop queued audio when the caller cuts in
    generic, false-stop: raise the length of speech, or the number of words, that counts as an interruption
    generic, echo: turn on echo cancellation on the caller's audio
    generic, slow-response: lower the silence that ends the caller's turn
    generic, early-start: raise the silence that ends the caller's turn
    vapi, slow-yield: lower stopSpeakingPlan.voiceSeconds or numWords
    vapi, false-stop: raise stopSpeakingPlan.numWords or voiceSeconds
    vapi, echo: raise stopSpeakingPlan.numWords, or turn on backgroundSpeechDenoisingPlan.smartDenoisingPlan.enabled
    vapi, slow-response: lower startSpeakingPlan.transcriptionEndpointingPlan.onNoPunctuationSeconds or startSpeakingPlan.waitSeconds
    vapi, early-start: raise startSpeakingPlan.waitSeconds or transcriptionEndpointingPlan.onNoPunctuationSeconds
    retell, slow-yield: raise interruption_sensitivity
    retell, false-stop: lower interruption_sensitivity
    retell, echo: set denoising_mode to noise-and-background-speech-cancellation
    retell, slow-response: raise responsiveness, or lower custom_stt_config.endpointing_ms
    retell, early-start: lower responsiveness, or raise custom_stt_config.endpointing_ms
    twilio, slow-yield: raise ConversationRelay.interruptSensitivity, or on Media Streams send "clear" when the caller speaks
    twilio, false-stop: turn on ConversationRelay.ignoreBackchannel, or lower ConversationRelay.interruptSensitivity, or on Media Streams wait for more speech before "clear"
    twilio, echo: turn on ConversationRelay.echoPromptFiltering, or lower ConversationRelay.interruptSensitivity, or on Media Streams cancel echo on the inbound track
    twilio, slow-response: lower ConversationRelay.speechTimeout, or on Media Streams shorten the silence that ends a turn
    twilio, early-start: raise ConversationRelay.speechTimeout, or on Media Streams lengthen the silence that ends a turn
    livekit, slow-yield: lower turnHandling.interruption.minDuration or minWords
    livekit, false-stop: raise turnHandling.interruption.minWords or minDuration
    livekit, echo: raise aecWarmupDuration, and turn on echo cancellation in the client
    livekit, slow-response: lower turnHandling.endpointing.minDelay or maxDelay
    livekit, early-start: raise turnHandling.endpointing.minDelay or maxDelay
    pipecat, slow-yield: lower VADParams.start_secs or MinWordsUserTurnStartStrategy.min_words
    pipecat, false-stop: raise MinWordsUserTurnStartStrategy.min_words or VADParams.start_secs
    pipecat, echo: raise VADParams.min_volume, and turn on echo cancellation in the client
    pipecat, slow-response: lower SmartTurnParams.stop_secs or SpeechTimeoutUserTurnStopStrategy.user_speech_timeout
    pipecat, early-start: raise SpeechTimeoutUserTurnStopStrategy.user_speech_timeout or SmartTurnParams.stop_secs"
  `);
});

test('every default is a value that its setting takes', () => {
  const isInRange = ({ range, default: usual }) =>
    range.choices?.includes(usual) ?? (usual >= range.min && usual <= (range.max ?? Infinity));
  expect(ALL.filter((setting) => setting.default !== null && !isInRange(setting))).toEqual([]);
});

test('a default that can go no further is marked', () => {
  expect(ALL.filter((each) => each.isDefaultAtLimit).map(({ direction, path }) => `${direction} ${path}`)).toEqual([
    'lower stopSpeakingPlan.numWords',
    'raise backgroundSpeechDenoisingPlan.smartDenoisingPlan.enabled',
    'raise interruption_sensitivity',
    'raise responsiveness',
    'raise ConversationRelay.interruptSensitivity',
    'lower turnHandling.interruption.minWords',
  ]);
});

test.each(PLATFORMS)('on %s, opposite problems never move a setting the same way', (stack) => {
  for (const [one, opposite] of [
    ['slow-yield', 'false-stop'],
    ['slow-response', 'early-start'],
  ]) {
    const undone = listSettings(one, stack).map(({ path, direction }) => ({
      path,
      direction: direction === 'raise' ? 'lower' : 'raise',
    }));
    expect(listSettings(opposite, stack)).toEqual(
      expect.arrayContaining(undone.map((each) => expect.objectContaining(each))),
    );
  }
});

test("LiveKit's Python settings are its own in snake case, with seconds for milliseconds", () => {
  for (const { path, unit, default: usual, python } of PROBLEMS.flatMap((each) => listSettings(each, 'livekit'))) {
    expect(python).toEqual({
      path: path.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      ...(unit === 'milliseconds' ? { unit: 'seconds', default: usual / 1000 } : { unit, default: usual }),
    });
  }
});

test("Pipecat's VADParams.stop_secs is never moved", () => {
  expect(ALL.map(({ path }) => path)).not.toContain('VADParams.stop_secs');
});
