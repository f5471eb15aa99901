import type { CallRecord } from '../converse.js';
import { listQuestions, type Try } from './judge.js';
import type { Probe } from './probe.js';
import { type ReplyShape, readReply } from './reply.js';

/**
 * The replies that a call heard out and left alone, by turn, given its last try. One that was over before its probe came
 * is among them, and is the shortest there is to aim by.
 */
export function listUntouched(record: CallRecord, { plan, probe, at }: Try): Map<number, ReplyShape> {
  const questions = listQuestions(record);
  const endedEarly = record.miss !== undefined && !record.miss.isSilent && probe.position !== 'tool';
  const { turn: firstProbed } = plan.probes[0] as Probe;
  const isUntouched = (turn: number): boolean =>
    turn < firstProbed || (turn === probe.turn && turn === firstProbed && at === undefined);
  // Under the line's conditions the agent may cut its own reply short.
  const hasCutItself = record.events.some(
    ({ type, start = 0 }) => type === 'clear' && start < (record.played[0]?.at ?? Infinity),
  );
  const turns = !hasCutItself && (at !== undefined || endedEarly) ? [0, ...plan.leadIn].filter(isUntouched) : [];
  return new Map(turns.map((turn) => [turn, readReply(record, questions[turn], questions[turn + 1]?.start)]));
}
