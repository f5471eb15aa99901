import { HotatoError } from '@hotato/base';
import { refuseEmptyCall } from '../call-agent.js';
import type { Move } from '../moves.js';
import { placeAgain } from '../replay/moment.js';
import { isQuestion, type Kit } from './kit.js';
import { type ReplyShape, readReply, withoutPrompts } from './reply.js';

/** The conversation, as it goes when the caller only follows the script. */
export interface Survey {
  /** By turn: the reply in the first call, and then in each later call that left it alone. A missing turn has none. */
  readonly replies: readonly ReplyShape[][];
  /** The turn after which the agent ended the call, if it did. */
  readonly hangsUpAfter?: number;
}

/** Places one call on a clean line, and hears every reply out. */
export async function survey(kit: Kit, script: readonly Move[] = kit.moves): Promise<Survey> {
  const { transport, settings, options } = kit;
  const moves = script.flatMap((move): Move[] =>
    isQuestion(move) ? [{ kind: 'hearAll', isLast: false }, move] : [move],
  );
  const { record, evidence } = await placeAgain(
    transport,
    [...moves, { kind: 'hearAll', isLast: true }, { kind: 'hangUp' }],
    { ...settings, conditions: {} },
    options.evidence,
  );
  refuseEmptyCall(transport, record);
  const { sounds, unplayedSec } = record;
  const replies = [undefined, ...sounds].map((question, turn) =>
    withoutPrompts(readReply(record, question, sounds[turn]?.start, evidence.trace)),
  );
  const hangsUpAfter = unplayedSec === undefined ? sounds.length : undefined;
  const unanswered = replies.findIndex((reply, turn) => turn > 0 && reply.length === 0 && turn !== hangsUpAfter);
  if (unanswered !== -1)
    throw new HotatoError(
      'call_failed',
      `The agent did not answer turn ${unanswered} of the script, so there is nothing to explore there. Check its log, and that the script is a conversation that it can follow.`,
    );
  return { replies: replies.map((reply) => (reply.length > 0 ? [reply] : [])), hangsUpAfter };
}
