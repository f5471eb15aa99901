import { join } from 'node:path';
import { HotatoError, mayHoldSecret, portablePath, shellPath, shellWord } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { namePlace } from '@hotato/findings';
import type { Exploration, ExploreFailure } from '@hotato/live';
import type { Replay, Replays } from '@hotato/report';
import { toFlag } from '../../flags/option.js';
import type { ExploreFlags } from './flags.js';

/** A failure that is not pinned is kept here, so that it can be replayed. No gate looks in a hidden folder. */
const OWN_FOLDER = join('.hotato', 'explored');
/** How likely a replay should be to show a failure that comes and goes. */
const CHANCE_TO_SHOW = 0.95;
const MAX_REPETITIONS = 20;

interface Kept {
  readonly replays: Replays;
  readonly notes: readonly string[];
}

/** Writes each failure as a contract. The calls are spent by now, so what cannot be written costs no verdict. */
export function keepFailures({ failures, unconfirmed }: Exploration, flags: ExploreFlags): Kept {
  const notes = new Set<string>();
  const write = (failure: ExploreFailure, folder: string, force: boolean | undefined): string | undefined => {
    try {
      return portablePath(failure.pin(folder, { force }));
    } catch (error) {
      if (!(error instanceof HotatoError)) throw error;
      const exists = `${folder} already has a contract for ${namePlace(failure)}, which was left as it is. To replace it, add --force.`;
      notes.add(error.code === 'file_exists' ? exists : `A failure was not kept in ${folder}. ${error.message}`);
      return undefined;
    }
  };
  const replays = new Map<ExploreFailure, Replay>();
  for (const failure of [...failures, ...unconfirmed]) {
    const pinned = flags.pin !== undefined && failures.includes(failure) && write(failure, flags.pin, flags.force);
    const contract = pinned || write(failure, OWN_FOLDER, true);
    if (contract)
      replays.set(failure, { contract, isPinned: Boolean(pinned), command: toCommand(contract, failure, flags) });
  }
  if (failures.length > 0 && flags.pin === undefined)
    notes.add(
      `To keep a failure as a test, move its folder from ${portablePath(OWN_FOLDER)} to your contracts. With --pin DIR, they are written there.`,
    );
  if (replays.size > 0 && mayHoldSecret(flags.agentUrl ?? ''))
    notes.add("Before a replay, set AGENT_URL to the agent's address. It is not printed, in case it holds a secret.");
  return { replays, notes: [...notes] };
}

function toCommand(contract: string, { tries, failed }: ExploreFailure, flags: ExploreFlags): string {
  const repetitions = Math.min(MAX_REPETITIONS, Math.ceil(Math.log(1 - CHANCE_TO_SHOW) / Math.log(1 - failed / tries)));
  const given = (['config', 'agentUrl', 'transport', 'agentWait', 'timeout'] as const).flatMap((key) => {
    const value = flags[key];
    if (value === undefined) return [];
    return `${toFlag(key)} ${key === 'agentUrl' && mayHoldSecret(value) ? '"$AGENT_URL"' : shellWord(value)}`;
  });
  const args = [
    `contract verify ${shellPath(contract)}`,
    ...((flags.config ?? flags.agentUrl) === undefined ? ['--live'] : []),
    ...given,
    ...(repetitions > 1 ? [`--repetitions ${repetitions}`] : []),
  ];
  return hotatoCommand(args.join(' '));
}
