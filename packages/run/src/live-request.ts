import {
  BOUND,
  checkValue,
  HotatoError,
  numberBetween,
  type OptionRule,
  oneOf,
  PASS_RATE,
  parseDecimal,
  TEXT,
  wholeNumberBetween,
} from '@hotato/base';
import { TURN } from '@hotato/core';
import type { ReplaySettings, TransportName } from '@hotato/live';

/** How the agent is to be reached. Without `agentUrl` it is through a config: the one named, or else the one found. */
interface Reach {
  readonly agentUrl?: string;
  readonly transport?: TransportName;
  readonly config?: string;
  readonly agentWait?: number;
}

/** A replay as it was asked for: plain data, which can be handed to another process. */
export interface LiveRequest extends Reach {
  readonly replay: Omit<ReplaySettings, 'transport'>;
  /** For messages, as the user types them: the setting that named the agent, `config` and `agent-wait`. */
  readonly spelt: Readonly<Record<'agent' | 'config' | 'wait', string>>;
}

interface Setting {
  readonly key: keyof Reach | keyof ReplaySettings | 'live';
  /** What the value is called in help. A switch has none. */
  readonly value: string | undefined;
  readonly help: string;
  readonly rule: OptionRule;
}

/** They are listed apart from the transports, which a command's help need not load. */
export const TRANSPORT_NAMES = [
  ...(['twilio', 'twilio-webhook', 'telnyx', 'plivo', 'vonage', 'exotel', 'jambonz', 'pcm'] as const),
  ...(['vapi', 'elevenlabs', 'deepgram', 'openai', 'sip'] as const),
] as const satisfies readonly TransportName[];

const RECORDINGS = '.hotato/recordings';

export const DEFAULT_WAIT_SEC = 60;
export const WAIT: OptionRule = numberBetween(0, 1800, 'a number of seconds (not milliseconds) up to 1800');

/** The command line, the suite gate and the Action all take these, but for `live`, which the Action lacks. */
export const LIVE_SETTINGS = {
  live: { key: 'live', value: undefined, help: 'call the agent of hotato.config.ts', rule: oneOf(['true']) },
  config: {
    key: 'config',
    value: 'file',
    help: 'call the agent of this config file',
    rule: { ...TEXT, wanted: 'the path of a config file' },
  },
  'agent-url': {
    key: 'agentUrl',
    value: 'url',
    help: 'call the agent at this address, or the hosted one with this id',
    rule: TEXT,
  },
  'agent-wait': {
    key: 'agentWait',
    value: 'seconds',
    help: `how long to wait for the agent's port to open (default: ${DEFAULT_WAIT_SEC})`,
    rule: WAIT,
  },
  transport: {
    key: 'transport',
    value: 'name',
    help: `what the agent speaks: ${TRANSPORT_NAMES.join(', ')} (default: twilio, or sip for a SIP address)`,
    rule: oneOf(TRANSPORT_NAMES),
  },
  repetitions: {
    key: 'repetitions',
    value: 'n',
    help: 'how many times to play each moment (default: 1)',
    rule: wholeNumberBetween(1, 1000),
  },
  'pass-rate': {
    key: 'passRate',
    value: 'share',
    help: 'the share of those that must pass (default: 1)',
    rule: PASS_RATE,
  },
  after: {
    key: 'after',
    value: 'seconds',
    help: "how far into the agent's speech to cut in (default: as pinned)",
    rule: BOUND,
  },
  turn: {
    key: 'turn',
    value: 'n',
    help: "the agent's turn to cut into, where the greeting is 0 (default: as pinned)",
    rule: TURN,
  },
  concurrency: {
    key: 'concurrency',
    value: 'n',
    help: 'how many calls to have open at once (default: 1)',
    rule: wholeNumberBetween(1, 100),
  },
  timeout: {
    key: 'timeout',
    value: 'seconds',
    help: 'the longest that one call may take (default: 120)',
    rule: numberBetween(1, 900, 'a number of seconds from 1 to 900'),
  },
  recordings: { key: 'recordings', value: 'dir', help: `where to keep the calls (default: ${RECORDINGS})`, rule: TEXT },
} as const satisfies Record<string, Setting>;

export type LiveSetting = keyof typeof LIVE_SETTINGS;

/** Those that apply to a scenario, which has no pinned moment to repeat or to place. */
export const SCENARIO_SETTINGS = [
  'live',
  'config',
  'agent-url',
  'agent-wait',
  'transport',
  'concurrency',
  'timeout',
] as const;

const BY_CONFIG: readonly LiveSetting[] = ['live', 'config'];
const BY_ADDRESS: readonly LiveSetting[] = ['agent-url', 'transport'];

/**
 * Undefined if no agent is named. `readSetting` gives "true" for a switch that is on, and `nameSetting` a setting's name as the
 * user types it.
 */
export function readLiveRequest(
  readSetting: (name: LiveSetting) => string | undefined,
  nameSetting: (name: LiveSetting) => string,
): LiveRequest | undefined {
  const given = (Object.keys(LIVE_SETTINGS) as LiveSetting[]).filter((name) => readSetting(name) !== undefined);
  if (given[0] === undefined) return undefined;
  const byConfig = given.findLast((name) => BY_CONFIG.includes(name));
  const byAddress = given.filter((name) => BY_ADDRESS.includes(name));
  if (byConfig && byAddress.length > 0)
    throw new HotatoError(
      'mode_conflict',
      `${nameSetting(byConfig)} takes the agent and its transport from the config. Leave out ${byAddress.map(nameSetting).join(' and ')} or, to call an address, leave out ${nameSetting(byConfig)}.`,
    );
  if (!byConfig && !given.includes('agent-url')) {
    const ways =
      byAddress.length > 0 ? nameSetting('agent-url') : `${nameSetting('agent-url')} or ${nameSetting('live')}`;
    throw new HotatoError('usage_error', `${nameSetting(given[0])} is for live calls. Add ${ways}, or leave it out.`);
  }
  const entries = given.map((name) => {
    const { key, rule } = LIVE_SETTINGS[name];
    const text = (readSetting(name) as string).trim();
    const value = rule.accepts(text) ? text : (parseDecimal(text) ?? text);
    checkValue(nameSetting(name), value, rule);
    return [key, value];
  });
  const { live, config, agentUrl, transport, agentWait, ...replay } = Object.fromEntries(entries);
  return {
    config,
    agentUrl,
    transport,
    agentWait,
    replay: { recordings: RECORDINGS, ...replay },
    spelt: {
      agent: nameSetting(byConfig ?? 'agent-url'),
      config: nameSetting('config'),
      wait: nameSetting('agent-wait'),
    },
  };
}
