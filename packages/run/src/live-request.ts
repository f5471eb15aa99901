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
import { type ReplaySettings, type TransportName, transportTo } from '@hotato/live';

/** A replay as it was asked for: plain data, which can be handed to another process. */
export interface LiveRequest extends Omit<ReplaySettings, 'transport'> {
  readonly agentUrl: string;
  readonly transport?: TransportName;
}

interface Setting {
  readonly key: keyof LiveRequest;
  /** What the value is called in help. */
  readonly value: string;
  readonly help: string;
  readonly rule: OptionRule;
}

const RECORDINGS = '.hotato/recordings';

/** The command line, the suite gate and the Action all take these. */
export const LIVE_SETTINGS = {
  'agent-url': { key: 'agentUrl', value: 'url', help: 'call the agent at this WebSocket address', rule: TEXT },
  transport: {
    key: 'transport',
    value: 'name',
    help: 'what the agent speaks: twilio (the default) or pcm',
    rule: oneOf(['twilio', 'pcm']),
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

/** Undefined if no agent is named. `spell` gives a setting's name as the user types it. */
export function readLiveRequest(
  textOf: (name: LiveSetting) => string | undefined,
  spell: (name: LiveSetting) => string,
): LiveRequest | undefined {
  const given = (Object.keys(LIVE_SETTINGS) as LiveSetting[]).filter((name) => textOf(name) !== undefined);
  if (given[0] === undefined) return undefined;
  if (!given.includes('agent-url'))
    throw new HotatoError(
      'usage_error',
      `${spell(given[0])} is for live calls. Add ${spell('agent-url')}, or leave it out.`,
    );
  const entries = given.map((name) => {
    const { key, rule } = LIVE_SETTINGS[name];
    const text = (textOf(name) as string).trim();
    const value = rule.accepts(text) ? text : (parseDecimal(text) ?? text);
    checkValue(spell(name), value, rule);
    return [key, value];
  });
  return { recordings: RECORDINGS, ...Object.fromEntries(entries) };
}

export function replaySettingsOf({ agentUrl, transport, ...settings }: LiveRequest): ReplaySettings {
  return { ...settings, transport: transportTo(agentUrl, transport) };
}
