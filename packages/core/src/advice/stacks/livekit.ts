import { lower, NO_MAXIMUM, type Remedies, raise, type Setting, SWITCH } from '../setting.js';

const minDuration: Setting = {
  path: 'turnHandling.interruption.minDuration',
  unit: 'milliseconds',
  range: NO_MAXIMUM,
  default: 500,
  python: { path: 'turn_handling.interruption.min_duration', unit: 'seconds', default: 0.5 },
};

const minWords: Setting = {
  path: 'turnHandling.interruption.minWords',
  unit: 'words',
  range: NO_MAXIMUM,
  default: 0,
  note: 'It needs speech-to-text.',
  python: { path: 'turn_handling.interruption.min_words', unit: 'words', default: 0 },
};

const aecWarmupDuration: Setting = {
  path: 'aecWarmupDuration',
  unit: 'milliseconds',
  range: NO_MAXIMUM,
  default: 3000,
  note: "It runs once, from the agent's first speech, and is off on outbound SIP calls.",
  python: { path: 'aec_warmup_duration', unit: 'seconds', default: 3 },
};

const minDelay: Setting = {
  path: 'turnHandling.endpointing.minDelay',
  unit: 'milliseconds',
  range: NO_MAXIMUM,
  default: 500,
  note: "With a streaming turn detector the default is 0.3 s. Where the VAD ends turns, the wait is never less than the VAD's own silence.",
  python: { path: 'turn_handling.endpointing.min_delay', unit: 'seconds', default: 0.5 },
};

const maxDelay: Setting = {
  path: 'turnHandling.endpointing.maxDelay',
  unit: 'milliseconds',
  range: NO_MAXIMUM,
  default: 3000,
  note: 'With a streaming turn detector the default is 2.5 s.',
  python: { path: 'turn_handling.endpointing.max_delay', unit: 'seconds', default: 3 },
};

export const LIVEKIT_OTHERS: readonly Setting[] = [
  {
    path: 'turnHandling.interruption.enabled',
    unit: null,
    range: SWITCH,
    default: true,
    python: { path: 'turn_handling.interruption.enabled', unit: null, default: true },
  },
  {
    path: 'turnHandling.interruption.mode',
    unit: null,
    range: { choices: ['vad', 'adaptive'] },
    default: null,
    python: { path: 'turn_handling.interruption.mode', unit: null, default: null },
  },
  {
    path: 'turnHandling.interruption.falseInterruptionTimeout',
    unit: 'milliseconds',
    range: NO_MAXIMUM,
    default: 2000,
    python: { path: 'turn_handling.interruption.false_interruption_timeout', unit: 'seconds', default: 2 },
  },
];

export const livekit: Remedies = {
  'stop-sooner': { settings: [lower(minDuration), lower(minWords)] },
  'hold-longer': { settings: [raise(minWords), raise(minDuration)] },
  'ignore-echo': { settings: [raise(aecWarmupDuration)], besides: 'and turn on echo cancellation in the client' },
  'answer-sooner': { settings: [lower(minDelay), lower(maxDelay)] },
  'wait-longer': { settings: [raise(minDelay), raise(maxDelay)] },
};
