import { lower, type Remedies, raise, type Setting, SWITCH } from '../setting.js';

const sensitivity: Setting = {
  path: 'interruption_sensitivity',
  unit: null,
  range: { min: 0, max: 1 },
  default: 1,
  note: 'At 0 the agent never stops.',
};

const responsiveness: Setting = { path: 'responsiveness', unit: null, range: { min: 0, max: 1 }, default: 1 };

const endpointing: Setting = {
  path: 'custom_stt_config.endpointing_ms',
  unit: 'milliseconds',
  range: { min: 10, max: null },
  default: null,
  note: 'It is used only while stt_mode is custom. Azure and AssemblyAI take no less than 100, and Soniox 500.',
};

const denoising: Setting = {
  path: 'denoising_mode',
  unit: null,
  range: { choices: ['no-denoise', 'noise-cancellation', 'noise-and-background-speech-cancellation'] },
  default: 'noise-cancellation',
};

export const RETELL_OTHERS: readonly Setting[] = [
  { path: 'stt_mode', unit: null, range: { choices: ['fast', 'accurate', 'custom'] }, default: 'fast' },
  { path: 'enable_dynamic_responsiveness', unit: null, range: SWITCH, default: false },
  { path: 'enable_backchannel', unit: null, range: SWITCH, default: false },
];

/** One step further, the agent would never stop. */
export const RETELL_FLOORS: Readonly<Record<string, number>> = { [sensitivity.path]: 0.1 };

export const retell: Remedies = {
  'stop-sooner': { settings: [raise(sensitivity)] },
  'hold-longer': { settings: [lower(sensitivity)] },
  'ignore-echo': { settings: [raise(denoising)] },
  'answer-sooner': { settings: [raise(responsiveness), lower(endpointing)] },
  'wait-longer': { settings: [lower(responsiveness), raise(endpointing)] },
};
