import { type Adjustment, findLimit, type Goal, type Remedies, type Remedy, type Setting } from './setting.js';
import { ELEVENLABS_OTHERS } from './stacks/elevenlabs.js';
import { LIVEKIT_OTHERS, livekit } from './stacks/livekit.js';
import { PIPECAT_OTHERS, pipecat } from './stacks/pipecat.js';
import { RETELL_OTHERS, retell } from './stacks/retell.js';
import { twilio } from './stacks/twilio.js';
import { VAPI_OTHERS, vapi } from './stacks/vapi.js';

export const STACKS = ['generic', 'vapi', 'retell', 'twilio', 'livekit', 'pipecat'] as const;
/** A platform that an agent runs on. It changes the advice, never a number. */
export type Stack = (typeof STACKS)[number];

/** A platform that has no advice of its own gets the generic advice. */
export const toStack = (name: unknown): Stack => STACKS.find((stack) => stack === name) ?? 'generic';

/** What to change on the agent's platform, and which way. */
export interface Knob {
  readonly stack: Stack;
  /** With `direction` before it, `settings` as one sentence. */
  readonly parameter: string;
  readonly direction: string;
  readonly tradeOff: string;
  /** Any one may be enough, and the likeliest is first. The generic stack has none. */
  readonly settings: readonly Adjustment[];
}

type Wording = Pick<Knob, 'direction' | 'parameter'>;

const REMEDIES: Readonly<Record<Exclude<Stack, 'generic'>, Remedies>> = { vapi, retell, twilio, livekit, pipecat };

/** Settings that bear on turn-taking, and that no advice moves. */
export const OTHER_SETTINGS: Readonly<Record<string, readonly Setting[]>> = {
  vapi: VAPI_OTHERS,
  retell: RETELL_OTHERS,
  elevenlabs: ELEVENLABS_OTHERS,
  livekit: LIVEKIT_OTHERS,
  pipecat: PIPECAT_OTHERS,
};

const ON_ANY_STACK: Readonly<Record<Goal, Wording>> = {
  'stop-sooner': {
    direction: 'lower',
    parameter: 'the length of speech that counts as an interruption, and drop queued audio when the caller cuts in',
  },
  'hold-longer': {
    direction: 'raise',
    parameter: 'the length of speech, or the number of words, that counts as an interruption',
  },
  'ignore-echo': { direction: 'turn on', parameter: "echo cancellation on the caller's audio" },
  'answer-sooner': { direction: 'lower', parameter: "the silence that ends the caller's turn" },
  'wait-longer': { direction: 'raise', parameter: "the silence that ends the caller's turn" },
};

const RISKS: Readonly<Record<Goal, string>> = {
  'stop-sooner': 'it may then stop for "mhm"',
  'hold-longer': 'it may then miss a one-word "stop"',
  'ignore-echo': 'it may then miss a quiet caller',
  'answer-sooner': 'it may then cut in when the caller pauses',
  'wait-longer': 'every answer then comes that much later',
};

export function findKnob(stack: Stack, goal: Goal): Knob {
  const tradeOff = RISKS[goal];
  if (stack === 'generic') return { stack, ...ON_ANY_STACK[goal], tradeOff, settings: [] };
  const remedy = REMEDIES[stack][goal];
  return { stack, ...wordRemedy(remedy), tradeOff, settings: remedy.settings };
}

/** Each setting that some advice on the stack names, once. */
export function listSettings(stack: Stack): Setting[] {
  const named = stack === 'generic' ? [] : Object.values(REMEDIES[stack]).flatMap(({ settings }) => settings);
  return [...new Map(named.map(({ direction, isDefaultAtLimit, ...setting }) => [setting.path, setting])).values()];
}

/** Joins the settings into one sentence. A verb or a parent path that a later one shares with the first is not repeated. */
function wordRemedy({ settings: [first, ...others], besides }: Remedy): Wording {
  const lead = wordAdjustment(first);
  const parent = first.path.slice(0, first.path.lastIndexOf('.') + 1);
  const alternatives = others.map(wordAdjustment).map(({ direction, parameter }) => {
    if (direction !== lead.direction) return `, or ${direction} ${parameter}`;
    return ` or ${parameter.startsWith(parent) ? parameter.slice(parent.length) : parameter}`;
  });
  return { ...lead, parameter: [lead.parameter, ...alternatives, besides ? `, ${besides}` : ''].join('') };
}

function wordAdjustment(adjustment: Adjustment): Wording {
  const { path, direction } = adjustment;
  const limit = findLimit(adjustment, direction);
  if (typeof limit === 'boolean') return { direction: limit ? 'turn on' : 'turn off', parameter: path };
  if (typeof limit === 'string' && isOneStepFromLimit(adjustment))
    return { direction: 'set', parameter: `${path} to ${limit}` };
  return { direction, parameter: path };
}

const isOneStepFromLimit = ({ range, direction, default: usual }: Adjustment): boolean =>
  'choices' in range && range.choices.at(direction === 'raise' ? -2 : 1) === usual;
