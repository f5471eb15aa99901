import { setTimeout } from 'node:timers/promises';
import { HotatoError } from '@hotato/base';
import type { CallRecord, CallSettings } from '../converse.js';
import { listExpectations, type Move } from '../moves.js';
import { placeCall } from '../place-call.js';
import { findCue, type Step } from '../script/steps.js';
import type { Transport } from '../transport.js';
import { CutShort, MoveRelay } from './channel.js';
import { Dialogue, type Senses } from './dialogue.js';

/** A script, as it is run against an open call. */
export interface Follower {
  follow(dialogue: Dialogue): Promise<void>;
  /** Set for a list of steps. What they would have asked is known, so a call that is cut short is still of use. */
  readonly moves?: readonly Move[];
}

export const followSteps = (script: readonly Step[], moves: readonly Move[]): Follower => ({
  moves,
  async follow(dialogue) {
    for (const [index, move] of moves.entries()) {
      dialogue.channel.left = moves.slice(index);
      await dialogue.play(move, findCue(script[index] as Step));
    }
  },
});

/** Places a call in which the script is asked for each move. However the script ends, the call is closed first. */
export async function conduct(
  transport: Transport,
  { follow, moves }: Follower,
  settings: CallSettings,
  senses: Senses,
): Promise<CallRecord> {
  const channel = new MoveRelay(transport.sampleRate);
  const dialogue = new Dialogue(channel, senses);
  const first: Move = { kind: 'consult', later: listExpectations(moves ?? []) };
  const placing = placeCall(transport, [first], settings, channel.consult);
  const finished = new AbortController();
  const failing = placing.then(
    async (record) => {
      channel.end(record);
      await setTimeout(1000 * settings.timeoutSec, undefined, { signal: finished.signal });
      throw neverReturned(settings);
    },
    (error: unknown) => {
      channel.fail(error);
      throw error;
    },
  );
  const following = channel
    .ready()
    .then(() => follow(dialogue))
    .then(() => dialogue.hearOut())
    .then(() => channel.ready());
  try {
    await Promise.race([following, failing]);
    channel.close();
    return await placing;
  } catch (error) {
    channel.close({ kind: 'hangUp' });
    const record = await placing.catch(() => undefined);
    if (!(error instanceof CutShort && record)) throw error;
    if (moves && record.played.length > 0) return record;
    throw new HotatoError('call_failed', [error.message, dialogue.heardInstead].filter(Boolean).join('\n'));
  } finally {
    finished.abort();
  }
}

const neverReturned = ({ timeoutSec }: CallSettings): HotatoError =>
  new HotatoError(
    'call_failed',
    `The script had not returned ${timeoutSec} s after the agent hung up. Check what else it awaits, and the agent's log.`,
  );
