import { lower, NO_MAXIMUM, type Remedies, raise, type Setting, SWITCH } from '../setting.js';

const startSecs: Setting = { path: 'VADParams.start_secs', unit: 'seconds', range: NO_MAXIMUM, default: 0.2 };

const minWords: Setting = {
  path: 'MinWordsUserTurnStartStrategy.min_words',
  unit: 'words',
  range: { min: 1, max: null },
  default: null,
  note: 'It counts only where this strategy replaces the default start strategies, since any of them can interrupt.',
};

const minVolume: Setting = { path: 'VADParams.min_volume', unit: null, range: { min: 0, max: 1 }, default: 0.6 };

const smartTurnStopSecs: Setting = {
  path: 'SmartTurnParams.stop_secs',
  unit: 'seconds',
  range: NO_MAXIMUM,
  default: 3,
  note: 'It is the longest that the default stop strategy waits. Leave VADParams.stop_secs at 0.2, which the stop strategies assume.',
};

const userSpeechTimeout: Setting = {
  path: 'SpeechTimeoutUserTurnStopStrategy.user_speech_timeout',
  unit: 'seconds',
  range: NO_MAXIMUM,
  default: 0.6,
  note: 'It counts only where this is the stop strategy.',
};

export const PIPECAT_OTHERS: readonly Setting[] = [
  { path: 'VADParams.stop_secs', unit: 'seconds', range: NO_MAXIMUM, default: 0.2 },
  { path: 'VADParams.confidence', unit: null, range: { min: 0, max: 1 }, default: 0.7 },
  { path: 'PipelineParams.allow_interruptions', unit: null, range: SWITCH, default: true },
];

/** Pipecat takes 0 for these, but a click would then start a turn, and a breath would end one. */
export const PIPECAT_FLOORS: Readonly<Record<string, number>> = {
  [startSecs.path]: 0.1,
  [smartTurnStopSecs.path]: 0.2,
  [userSpeechTimeout.path]: 0.2,
};

export const pipecat: Remedies = {
  'stop-sooner': { settings: [lower(startSecs), lower(minWords)] },
  'hold-longer': { settings: [raise(minWords), raise(startSecs)] },
  'ignore-echo': { settings: [raise(minVolume)], besides: 'and turn on echo cancellation in the client' },
  'answer-sooner': { settings: [lower(smartTurnStopSecs), lower(userSpeechTimeout)] },
  'wait-longer': { settings: [raise(userSpeechTimeout), raise(smartTurnStopSecs)] },
};
