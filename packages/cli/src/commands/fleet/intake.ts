import { HotatoError, reportProgress } from '@hotato/base';
import { resolveThresholds } from '@hotato/core';
import { type CallFile, findAllCalls } from '@hotato/triage';
import {
  adoptAgent,
  checkName,
  checkStoreId,
  findLocalUser,
  type Ingested,
  ingestCalls,
  ORIGINS,
  type Origin,
  type Store,
  withStore,
} from '@hotato/workspace';
import { type Command, Option } from 'commander';
import type { CommandDefinition } from '../../command.js';
import { addScoringFlags, type ScoringFlags } from '../../flags/call.js';
import { addSpeakerFlags, type SpeakerFlags, speakersFrom } from '../../flags/speakers.js';
import { addStoreFlags, type StoreFlags, storeFrom } from '../../flags/store.js';
import { toCallFile } from '../triage/shared.js';

/** The flags of the commands that take calls into the workspace. */
export interface IntakeFlags extends StoreFlags, ScoringFlags, SpeakerFlags {
  readonly agent: string;
  readonly release?: string;
  readonly origin?: Origin;
  readonly reassign?: boolean;
}

export interface Intake {
  readonly paths: readonly string[];
  readonly isAgentNew: boolean;
  readonly files: readonly Ingested[];
}

export const INTAKE_CODES: CommandDefinition['exitCodes'] = {
  0: 'every call is stored, whatever was found in it',
  2: 'bad input, or a file that could not be read; the others are stored',
};

export function addIntakeFlags(command: Command): Command {
  command
    .requiredOption('--agent <id>', 'the agent that took the calls')
    .option('--release <id>', 'the release of the agent that took them')
    .addOption(new Option('--origin <origin>', 'who was on the line (default: real)').choices(ORIGINS))
    .option('--reassign', 'move calls that are stored already to this agent, and to the release and origin if given');
  return addStoreFlags(addSpeakerFlags(addScoringFlags(command)));
}

/** Ingests the calls at `paths`, and hands on the open store. Bad input is refused before a store is made. */
export function takeIn<T>(
  paths: readonly string[],
  flags: IntakeFlags,
  then: (store: Store, intake: Intake) => Promise<T>,
): Promise<T> {
  const { agent, release, origin, reassign } = flags;
  checkStoreId('an agent', agent);
  if (release !== undefined) checkName('a release', release);
  resolveThresholds(flags.threshold);
  const speakers = speakersFrom(flags);
  const { inputs, faults } = findAllCalls(paths);
  if (inputs.length === 0)
    throw faults[0]?.error ?? new HotatoError('missing_input', 'Name recordings, or folders of them.');
  const toFile = (input: CallFile['input']): CallFile => ({ ...toCallFile(input, flags), speakers });

  return withStore({ ...storeFrom(flags), create: 'unless-misspelt' }, async (store) => {
    const actor = findLocalUser();
    const isAgentNew = await adoptAgent(store, agent, actor);
    const ingested = await ingestCalls(store, inputs.map(toFile), {
      ...{ agent, release, origin, reassign, actor },
      onProgress: (done, total) => reportProgress(`Ingesting: ${done} of ${total}`),
    });
    const missed = faults.map(
      ({ path, error }): Ingested => ({ file: toFile(path), status: 'unreadable', reason: error.message }),
    );
    return then(store, { paths, isAgentNew, files: [...missed, ...ingested] });
  });
}
