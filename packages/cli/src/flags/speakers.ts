import { HotatoError, numberBetween, packageFile, shellWord } from '@hotato/base';
import type { Roles } from '@hotato/conversation';
import type { Diarizer, SpeakerSource } from '@hotato/triage';
import { type Command, Option } from 'commander';
import { refuseIdleFlags } from './call.js';
import { toNumberParser } from './option.js';

/** The flags that say who speaks when in a mono mix. */
export interface SpeakerFlags {
  readonly diarize?: boolean;
  readonly diarizer?: string;
  readonly diarizerTimeout?: number;
  readonly egressOptIn?: boolean;
  readonly callerSpeaker?: string;
  readonly agentSpeaker?: string;
}

/** Those of a command that takes one recording. */
export interface MonoFlags extends SpeakerFlags {
  readonly mono?: string;
  readonly rttm?: string;
}

export const MONO_KEYS = ['diarize', 'rttm', 'callerSpeaker', 'agentSpeaker'] as const;
const DEFAULT_TIMEOUT_SEC = 600;

/** What each well-known diariser needs. */
const RECIPES: ReadonlyMap<string, string> = new Map([
  ['pyannote', 'run "pip install pyannote.audio", set HF_TOKEN to a token that may use its community-1 model'],
  ['sortformer', `run "pip install 'nemo_toolkit[asr]'"`],
  ['pyannoteai', 'run "pip install pyannoteai-sdk", set PYANNOTEAI_API_KEY'],
]);

export const addSpeakerFlags = (command: Command): Command =>
  command
    .optionsGroup('Mono flags:')
    .option('--diarize', 'run your diariser, a program that says who speaks when in a mono recording')
    .option(
      '--diarizer <command>',
      'the diariser: a command that prints RTTM, or a module that exports a function; give pyannote, sortformer or pyannoteai to see how to set that one up',
    )
    .option(
      '--diarizer-timeout <seconds>',
      `how long the diariser may take on one recording (default: ${DEFAULT_TIMEOUT_SEC})`,
      toNumberParser(numberBetween(0.1, 86_400)),
    )
    .option('--egress-opt-in', 'tell a hosted diariser that the audio may leave this machine')
    .option('--caller-speaker <label>', 'which speaker of a mono recording is the caller')
    .option('--agent-speaker <label>', 'which speaker of a mono recording is the agent')
    .optionsGroup('');

export const addMonoFlags = (command: Command): Command =>
  addSpeakerFlags(
    command
      .optionsGroup('Mono flags:')
      .addOption(
        new Option('--mono <file>', 'a recording with both parties in one channel; it gets no verdict').conflicts([
          'stereo',
          'caller',
          'agent',
        ]),
      )
      .addOption(
        new Option('--rttm <file>', 'an RTTM file that says who speaks when in a mono recording').conflicts('diarizer'),
      ),
  );

export function speakersFrom(flags: MonoFlags & { readonly roles?: Roles }): SpeakerSource {
  const { rttm, callerSpeaker, agentSpeaker } = flags;
  if (callerSpeaker !== undefined && callerSpeaker.toLowerCase() === agentSpeaker?.toLowerCase())
    throw new HotatoError('usage_error', '--caller-speaker and --agent-speaker name one speaker. Give each its own.');
  const roles: Roles = {
    ...flags.roles,
    ...(callerSpeaker !== undefined && { [callerSpeaker]: 'caller' }),
    ...(agentSpeaker !== undefined && { [agentSpeaker]: 'agent' }),
  };
  return { rttm, roles, diarizer: diarizerFrom(flags) };
}

function diarizerFrom(flags: MonoFlags): Diarizer | undefined {
  const { diarizer = 'pyannote', diarizerTimeout: timeoutSec = DEFAULT_TIMEOUT_SEC, egressOptIn } = flags;
  if (!flags.diarize || flags.rttm !== undefined) {
    refuseIdleFlags(flags, ['diarizer', 'diarizerTimeout', 'egressOptIn'], 'a diariser. Add --diarize');
    return undefined;
  }
  if (RECIPES.has(diarizer)) throw explainRecipe(diarizer);
  // Only quotes group words. A backslash is part of a path on Windows.
  const words = (diarizer.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'),
  );
  if (words[0]) return { words, timeoutSec, egressOptIn };
  throw new HotatoError('missing_input', '--diarizer is empty. Name a command that prints RTTM.');
}

function explainRecipe(name: string): HotatoError {
  const script = packageFile('examples', 'diarizers', `with_${name}.py`);
  const egress = name === 'pyannoteai' ? ' --egress-opt-in, since it uploads the audio' : '';
  return new HotatoError(
    'backend_unavailable',
    `hotato has no diariser built in, and runs yours as a command. For ${name}, ${RECIPES.get(name)}, and give --diarizer ${shellWord(`python3 "${script}"`)}${egress}. That script follows the tool's documents, and has not been run against it. If you have the turns already, give --rttm FILE, or a timed --transcript, in place of --diarize.`,
  );
}

/** The arguments with which another command finds the same speakers. The diariser's words may hold a key, so it has none. */
export const spellSpeakers = ({ callerSpeaker, agentSpeaker, diarize }: SpeakerFlags): string[] =>
  Object.entries(diarize ? {} : { caller: callerSpeaker, agent: agentSpeaker }).flatMap(([role, label]) =>
    label === undefined ? [] : `--${role}-speaker ${shellWord(label)}`,
  );
