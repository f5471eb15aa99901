import { lower, type Remedies, raise, type Setting, SWITCH } from '../setting.js';

const voiceSeconds: Setting = {
  path: 'stopSpeakingPlan.voiceSeconds',
  unit: 'seconds',
  range: { min: 0, max: 0.5 },
  default: 0.2,
  note: 'It is used only while numWords is 0.',
};

const numWords: Setting = { path: 'stopSpeakingPlan.numWords', unit: 'words', range: { min: 0, max: 10 }, default: 0 };

const denoising: Setting = {
  path: 'backgroundSpeechDenoisingPlan.smartDenoisingPlan.enabled',
  unit: null,
  range: SWITCH,
  default: true,
};

const waitSeconds: Setting = {
  path: 'startSpeakingPlan.waitSeconds',
  unit: 'seconds',
  range: { min: 0, max: 5 },
  default: 0.4,
  note: 'It is only a floor, and does nothing to an answer that takes longer anyway.',
};

const onNoPunctuationSeconds: Setting = {
  path: 'startSpeakingPlan.transcriptionEndpointingPlan.onNoPunctuationSeconds',
  unit: 'seconds',
  range: { min: 0, max: 3 },
  default: 1.5,
  note: 'It is not used with smart endpointing, or with a transcriber that ends turns itself.',
};

export const VAPI_OTHERS: readonly Setting[] = [
  { path: 'stopSpeakingPlan.backoffSeconds', unit: 'seconds', range: { min: 0, max: 10 }, default: 1 },
  { path: 'firstMessageInterruptionsEnabled', unit: null, range: SWITCH, default: false },
  {
    path: 'startSpeakingPlan.smartEndpointingPlan.provider',
    unit: null,
    range: { choices: ['vapi', 'livekit', 'custom-endpointing-model'] },
    default: null,
  },
];

export const vapi: Remedies = {
  'stop-sooner': { settings: [lower(voiceSeconds), lower(numWords)] },
  'hold-longer': { settings: [raise(numWords), raise(voiceSeconds)] },
  'ignore-echo': { settings: [raise(numWords), raise(denoising)] },
  'answer-sooner': { settings: [lower(onNoPunctuationSeconds), lower(waitSeconds)] },
  'wait-longer': { settings: [raise(waitSeconds), raise(onNoPunctuationSeconds)] },
};
