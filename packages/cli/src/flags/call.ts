import { loadCall } from '@hotato/api';
import { BOUND, HotatoError, parseDecimal } from '@hotato/base';
import {
  type Call,
  EXPECTATIONS,
  type Expectation,
  type Label,
  STACKS,
  type Stack,
  type Thresholds,
} from '@hotato/core';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseCallTime, toFlag, toNumberParser } from './option.js';

export interface AudioFlags extends ScoringFlags {
  readonly stereo?: string;
  readonly caller?: string;
  readonly agent?: string;
}

export interface ScoringFlags {
  readonly callerChannel?: number;
  readonly agentChannel?: number;
  readonly stack: Stack;
  readonly threshold?: Partial<Thresholds>;
}

export interface LabelFlags {
  readonly onset?: number;
  readonly expect?: Expectation;
  readonly maxTimeToYield?: number;
  readonly maxTalkOver?: number;
  readonly maxResponseGap?: number;
}

const parseChannel = toNumberParser({
  accepts: (value) => Number.isInteger(value) && (value as number) >= 0,
  wanted: 'a channel number, counting from 0',
});

function collectThreshold(text: string, earlier: object = {}): object {
  const [name = '', value = ''] = text.split('=');
  if (parseDecimal(value) === undefined)
    throw new InvalidArgumentError('Write it as NAME=NUMBER, such as minStopSec=1.2.');
  return { ...earlier, [name]: Number(value) };
}

export function addChannelFlags(command: Command): Command {
  return command
    .option('--caller-channel <n>', "the caller's channel (default: 0)", parseChannel)
    .option('--agent-channel <n>', "the agent's channel (default: 1)", parseChannel);
}

export function addAudioFlags(command: Command): Command {
  command
    .option('--stereo <file>', 'a recording with the caller on one channel and the agent on the other')
    .option('--caller <file>', 'a recording of the caller alone; use it with --agent')
    .option('--agent <file>', 'a recording of the agent alone; use it with --caller');
  return addScoringFlags(command);
}

export function addScoringFlags(command: Command): Command {
  return addThresholdFlag(addStackFlag(addChannelFlags(command)));
}

export function addStackFlag(command: Command): Command {
  return command.addOption(
    new Option('--stack <name>', 'the platform to give advice for').choices(STACKS).default('generic'),
  );
}

export function addThresholdFlag(command: Command): Command {
  return command.option(
    '--threshold <name=value>',
    'change a threshold of the speech detector, such as minStopSec=1.2; repeatable',
    collectThreshold,
  );
}

export function addLabelFlags(
  command: Command,
  { required, byDefault = 'yield' }: { required: boolean; byDefault?: string },
): Command {
  command
    .addOption(
      new Option(
        '--onset <seconds>',
        `when the caller cuts in, in seconds or as mm:ss${required ? '' : ' (default: find the moments)'}`,
      )
        .argParser(parseCallTime)
        .makeOptionMandatory(required),
    )
    .addOption(
      new Option(
        '--expect <label>',
        `whether the agent should stop (yield), talk on (hold) or answer (respond)${required ? '' : ` (default: ${byDefault})`}`,
      )
        .choices(EXPECTATIONS)
        .makeOptionMandatory(required),
    );
  return addBoundFlags(command);
}

/** `usual` says what holds without a flag, where that is not hotato's default. */
export function addBoundFlags(command: Command, usual?: string): Command {
  return command
    .option(
      '--max-response-gap <seconds>',
      `for the label respond, how soon the agent must answer (default: ${usual ?? 2})`,
      toNumberParser(BOUND),
    )
    .option(
      '--max-time-to-yield <seconds>',
      `how soon the agent must stop (default: ${usual ?? 1})`,
      toNumberParser(BOUND),
    )
    .option('--max-talk-over <seconds>', 'how long the caller and the agent may speak at once', toNumberParser(BOUND));
}

export function callFrom({ stereo, caller, agent, callerChannel, agentChannel, stack, threshold }: AudioFlags): Call {
  const options = { callerChannel, agentChannel, stack, thresholds: threshold };
  if (stereo !== undefined && (caller ?? agent) !== undefined) {
    throw new HotatoError('mode_conflict', 'Give either --stereo, or --caller with --agent, not both.');
  }
  if (stereo) return loadCall(stereo, options);
  if (caller && agent) return loadCall({ caller, agent }, options);
  throw new HotatoError('missing_input', 'Name a recording: --stereo FILE, or --caller FILE with --agent FILE.');
}

const BOUNDS: Readonly<Record<Expectation, readonly (keyof LabelFlags)[]>> = {
  yield: ['maxTimeToYield', 'maxTalkOver'],
  hold: [],
  respond: ['maxResponseGap', 'maxTalkOver'],
};

export function labelFrom(flags: LabelFlags): Label {
  const { onset, expect = 'yield', maxTimeToYield, maxResponseGap, maxTalkOver } = flags;
  for (const owner of EXPECTATIONS) {
    const idle = BOUNDS[owner].find((key) => flags[key] !== undefined && !BOUNDS[expect].includes(key));
    if (idle)
      throw new HotatoError(
        'usage_error',
        `${toFlag(idle)} is no bound of a ${expect}. Leave it out, or add --expect ${owner}.`,
      );
  }
  return { expect, at: onset, within: maxTimeToYield ?? maxResponseGap, maxTalkOver };
}

/** Undefined if no flag says what to expect. */
export function givenLabelFrom(flags: LabelFlags): Label | undefined {
  const { onset, expect, maxTimeToYield, maxResponseGap, maxTalkOver } = flags;
  return (onset ?? expect ?? maxTimeToYield ?? maxResponseGap ?? maxTalkOver) === undefined
    ? undefined
    : labelFrom(flags);
}

/** Refuses the first of `keys` that was given, since it would change nothing. `needs` completes "--flag is for". */
export function refuseIdleFlags<Flags>(flags: Flags, keys: readonly (keyof Flags & string)[], needs: string): void {
  const idle = keys.find((key) => flags[key] !== undefined);
  if (idle) throw new HotatoError('usage_error', `${toFlag(idle)} is for ${needs}, or leave it out.`);
}

export const CHANNEL_KEYS = ['callerChannel', 'agentChannel'] as const;

/** Channels that the user has named are taken as they are, even where they look swapped. */
export const namesChannels = (flags: Pick<ScoringFlags, 'callerChannel' | 'agentChannel'>): boolean =>
  CHANNEL_KEYS.some((key) => flags[key] !== undefined);

export interface SourceFlags {
  readonly stack?: Stack;
}

export const addRunStackFlag = (command: Command): Command =>
  command.addOption(
    new Option('--stack <name>', 'the platform to give advice for (default: the one that the run names)').choices(
      STACKS,
    ),
  );
