import { checkValue, HotatoError, quoteCommand } from '@hotato/base';
import { TURN } from '@hotato/core';
import { NOISE_NAMES } from '@hotato/corpus';
import {
  type ConditionLevels,
  DEFAULT_CALLS,
  DEFAULT_SOUNDS,
  EXPLORE_RULES,
  type ExploreOptions,
  HUM,
  JITTER,
  type NameOption,
  PROBE_SOUNDS,
  type ProbeSound,
} from '@hotato/live';
import { findConfigIn, type LiveRequest, SCENARIO_SETTINGS } from '@hotato/run';
import { type Command, InvalidArgumentError } from 'commander';
import { addStackFlag, addThresholdFlag, type ScoringFlags } from '../../flags/call.js';
import { addLineFlags } from '../../flags/line.js';
import { addScenarioFlags, liveRequestFrom, type ScenarioFlags } from '../../flags/live.js';
import { collect, toFlag, toNumberParser } from '../../flags/option.js';

export interface ExploreFlags extends ScenarioFlags, ConditionLevels, Pick<ScoringFlags, 'stack' | 'threshold'> {
  readonly say?: readonly string[];
  readonly calls: number;
  readonly seed: number;
  readonly sounds?: readonly ProbeSound[];
  readonly uninterruptible?: readonly number[];
  readonly maxTimeToYield?: number;
  readonly maxResponseGap?: number;
  readonly clip?: ExploreOptions['clips'];
  readonly allowResume?: boolean;
  readonly jitter?: number;
  readonly concealLoss?: boolean;
  readonly humDb?: number;
  readonly telephone?: boolean;
  readonly greeting: boolean;
  readonly pin?: string;
  readonly force?: boolean;
  readonly html?: string;
}

/** Reads a list with commas. A second use of the flag adds to it. */
const toListParser =
  <Item>(parse: (text: string) => Item) =>
  (text: string, earlier: readonly Item[] = []): Item[] => [
    ...new Set([...earlier, ...text.split(',').map((item) => parse(item.trim()))]),
  ];

function parseSound(text: string): ProbeSound {
  const sound = PROBE_SOUNDS.find((known) => known === text.toLowerCase());
  if (sound) return sound;
  throw new InvalidArgumentError(`Name some of ${PROBE_SOUNDS.join(', ')}, with commas between them.`);
}

function collectClip(text: string, earlier: object = {}): object {
  const [, sound, clip] = /^(interruption|backchannel|command|noise)=(.*)$/s.exec(text) ?? [];
  if (sound === 'noise' && !NOISE_NAMES.some((name) => name === clip))
    throw new InvalidArgumentError(`After noise=, write one of ${NOISE_NAMES.join(', ')}.`);
  if (sound && clip?.trim()) return { ...earlier, [sound]: clip };
  throw new InvalidArgumentError(
    'Write interruption=, backchannel= or command=, and then some words or a recording. Or write noise= and the name of one.',
  );
}

export function addExploreFlags(command: Command): void {
  command
    .argument('[file]', 'a scenario or a conversation test, whose lines the caller says')
    .option(
      '--say <text>',
      'a turn of the caller: words, a recording, or a name from the voice bank; repeatable',
      collect,
    )
    .option('--calls <n>', 'the most calls to place', toNumberParser(EXPLORE_RULES.calls), DEFAULT_CALLS)
    .option(
      '--sounds <list>',
      `what the caller tries, of ${PROBE_SOUNDS.join(', ')} (default: ${DEFAULT_SOUNDS.join(',')})`,
      toListParser(parseSound),
    )
    .option(
      '--clip <sound=clip>',
      'your own words or recording for a sound, such as command=Cancel, or a noise, such as noise=cough; repeatable',
      collectClip,
    )
    .option(
      '--uninterruptible <turns>',
      'the turns that the agent must finish, such as 0,3; its greeting is 0',
      toListParser(toNumberParser(TURN)),
    )
    .option(
      '--max-time-to-yield <seconds>',
      'how soon the agent must stop (default: 1)',
      toNumberParser(EXPLORE_RULES.within),
    )
    .option(
      '--max-response-gap <seconds>',
      'how soon it must answer (default: 3 more than its longest wait in the first call)',
      toNumberParser(EXPLORE_RULES.answerWithin),
    )
    .option('--allow-resume', 'pass an agent that pauses for "mhm" or a noise, if it then resumes')
    .option('--no-greeting', 'the agent waits for the caller to speak first')
    .option('--pin <dir>', 'save each failure in this folder, as a contract')
    .option('--force', 'with --pin, replace a contract that has the same id');
  addLineFlags(command, 'the seed of its random choices; the same seed places the same calls')
    .option('--jitter <seconds>', "hold each of the caller's frames back by up to this long", toNumberParser(JITTER))
    .option('--conceal-loss', 'with --packet-loss, repeat the last frame in place of a lost one')
    .option('--hum-db <level>', 'add mains hum at this level against speech, such as -20', toNumberParser(HUM))
    .option('--telephone', "keep only a telephone's band of the caller's voice, in mu-law");
  addScenarioFlags(addThresholdFlag(addStackFlag(command)));
}

/** Where no flag names the agent, it is the config's. */
export function toExploreRequest(flags: ExploreFlags): LiveRequest {
  const isNamed = (flags.live ?? flags.config ?? flags.agentUrl ?? flags.transport) !== undefined;
  const request = liveRequestFrom(isNamed ? flags : { ...flags, live: true }, SCENARIO_SETTINGS) as LiveRequest;
  checkValue('--concurrency', request.replay.concurrency ?? 1, EXPLORE_RULES.concurrency);
  if (isNamed || findConfigIn('.')) return request;
  throw new HotatoError(
    'missing_input',
    `There is no agent to call. Give its address with --agent-url, or write a hotato.config.ts with ${quoteCommand('init')}.`,
  );
}

export function toExploreOptions(flags: ExploreFlags): Omit<ExploreOptions, 'script'> {
  const { calls, seed, sounds, uninterruptible, greeting, stack, snrDb, echoDb, gainDb, packetLoss, jitter } = flags;
  const { concealLoss, humDb, telephone } = flags;
  if (concealLoss && packetLoss === undefined)
    throw new HotatoError('usage_error', '--conceal-loss has nothing to conceal. Add --packet-loss, such as 0.1.');
  const echo = echoDb === undefined ? undefined : { db: echoDb };
  const line = { snrDb, echo, gainDb, packetLoss, concealLoss, humDb, telephone, jitter };
  return {
    ...{ calls, seed, sounds, uninterruptible, greeting, stack },
    clips: flags.clip,
    allowResume: flags.allowResume,
    within: flags.maxTimeToYield,
    answerWithin: flags.maxResponseGap,
    thresholds: flags.threshold,
    conditions: Object.fromEntries(Object.entries(line).filter(([, level]) => level !== undefined)),
  };
}

/** The options whose flags have other names. */
const FLAGS: Partial<Record<keyof ExploreOptions, string>> = {
  within: '--max-time-to-yield',
  answerWithin: '--max-response-gap',
  clips: '--clip',
  greeting: '--no-greeting',
};

export const nameOption: NameOption = (option) => FLAGS[option] ?? toFlag(option);
