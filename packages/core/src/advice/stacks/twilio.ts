import { lower, type Remedies, raise, type Setting, SWITCH } from '../setting.js';

const sensitivity: Setting = {
  path: 'ConversationRelay.interruptSensitivity',
  unit: null,
  range: { choices: ['low', 'medium', 'high'] },
  default: 'high',
};

const ignoreBackchannel: Setting = {
  path: 'ConversationRelay.ignoreBackchannel',
  unit: null,
  range: SWITCH,
  default: false,
};

const echoPromptFiltering: Setting = {
  path: 'ConversationRelay.echoPromptFiltering',
  unit: null,
  range: SWITCH,
  default: false,
};

const speechTimeout: Setting = {
  path: 'ConversationRelay.speechTimeout',
  unit: 'milliseconds',
  range: { min: 600, max: 5000 },
  default: null,
  note: 'Until it is set, or while it is "auto", Twilio picks the time.',
};

/** Media Streams has no settings: there the agent's own code takes the turns. */
export const twilio: Remedies = {
  'stop-sooner': { settings: [raise(sensitivity)], besides: 'or on Media Streams send "clear" when the caller speaks' },
  'hold-longer': {
    settings: [raise(ignoreBackchannel), lower(sensitivity)],
    besides: 'or on Media Streams wait for more speech before "clear"',
  },
  'ignore-echo': {
    settings: [raise(echoPromptFiltering), lower(sensitivity)],
    besides: 'or on Media Streams cancel echo on the inbound track',
  },
  'answer-sooner': {
    settings: [lower(speechTimeout)],
    besides: 'or on Media Streams shorten the silence that ends a turn',
  },
  'wait-longer': {
    settings: [raise(speechTimeout)],
    besides: 'or on Media Streams lengthen the silence that ends a turn',
  },
};
