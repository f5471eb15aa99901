export const STACKS = ['generic', 'vapi', 'retell', 'twilio', 'livekit', 'pipecat'] as const;
/** A platform that an agent runs on. It changes the advice, never a number. */
export type Stack = (typeof STACKS)[number];

export type Goal = 'stop-sooner' | 'hold-longer' | 'ignore-echo' | 'answer-sooner' | 'wait-longer';

/** Which way to move which setting. Names are as each vendor's SDK spells them. */
type Setting = readonly [direction: string, parameter: string];

const SETTINGS: Readonly<Record<Stack, Readonly<Record<Exclude<Goal, 'wait-longer'>, Setting>>>> = {
  generic: {
    'stop-sooner': ['lower', 'the speech needed to interrupt, and drop buffered audio when it does'],
    'hold-longer': ['raise', 'the speech or number of words needed to interrupt'],
    'ignore-echo': ['turn on', "echo cancellation on the caller's audio"],
    'answer-sooner': ['lower', "the silence that ends the caller's turn"],
  },
  vapi: {
    'stop-sooner': ['lower', 'stopSpeakingPlan.voiceSeconds or numWords'],
    'hold-longer': ['raise', 'stopSpeakingPlan.numWords'],
    'ignore-echo': ['turn on', 'backgroundSpeechDenoisingPlan.smartDenoisingPlan.enabled'],
    'answer-sooner': ['lower', 'startSpeakingPlan.waitSeconds'],
  },
  retell: {
    'stop-sooner': ['raise', 'interruption_sensitivity'],
    'hold-longer': ['lower', 'interruption_sensitivity'],
    'ignore-echo': ['set', 'denoising_mode to noise-and-background-speech-cancellation'],
    'answer-sooner': ['raise', 'responsiveness'],
  },
  twilio: {
    'stop-sooner': [
      'raise',
      'ConversationRelay interruptSensitivity, or on Media Streams send "clear" when the caller speaks',
    ],
    'hold-longer': [
      'lower',
      'ConversationRelay interruptSensitivity, or on Media Streams wait for more speech before "clear"',
    ],
    'ignore-echo': [
      'lower',
      'ConversationRelay interruptSensitivity, or on Media Streams cancel echo on the inbound track',
    ],
    'answer-sooner': ['lower', 'ConversationRelay speechTimeout, or on Media Streams your own end-of-turn silence'],
  },
  livekit: {
    'stop-sooner': ['lower', 'turnHandling.interruption.minDuration or minWords'],
    'hold-longer': ['raise', 'turnHandling.interruption.minWords or minDuration'],
    'ignore-echo': ['raise', 'aecWarmupDuration, and turn on echo cancellation in the client'],
    'answer-sooner': ['lower', 'turnHandling.endpointing.minDelay or maxDelay'],
  },
  pipecat: {
    'stop-sooner': ['lower', 'VADParams.start_secs or MinWordsUserTurnStartStrategy.min_words'],
    'hold-longer': ['raise', 'MinWordsUserTurnStartStrategy.min_words'],
    'ignore-echo': ['raise', 'VADParams.min_volume, and turn on echo cancellation in the client'],
    'answer-sooner': ['lower', 'VADParams.stop_secs'],
  },
};

export function settingFor(stack: Stack, goal: Goal): Setting {
  if (goal !== 'wait-longer') return SETTINGS[stack][goal];
  const [direction, parameter] = SETTINGS[stack]['answer-sooner'];
  return [direction === 'raise' ? 'lower' : 'raise', parameter];
}

export const RISKS: Readonly<Record<Goal, string>> = {
  'stop-sooner': 'it may then stop for "mhm"',
  'hold-longer': 'it may then miss a one-word "stop"',
  'ignore-echo': 'it may then miss a quiet caller',
  'answer-sooner': 'it may then cut in when the caller pauses',
  'wait-longer': 'every answer then comes that much later',
};
