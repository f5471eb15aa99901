import { type MessagePort, parentPort } from 'node:worker_threads';
import { HotatoError } from '@hotato/base';
import { converse } from '../converse.js';
import type { Move } from '../moves.js';
import type { Consult } from '../progress.js';
import { connectTo } from '../transports/protocols.js';
import type { FromThread, Job, Outcome, ToThread } from './pacer.js';

const port = parentPort as MessagePort;

/** The calls that wait for their scripts, which run on the main thread. */
const consulting = new Map<number, (moves: readonly Move[]) => void>();

const consultFor =
  (id: number): Consult =>
  (progress) =>
    new Promise((answer) => {
      consulting.set(id, answer);
      port.postMessage({ id, progress } satisfies FromThread);
    });

async function carryOut({ about, endpoint, moves, settings }: Job, consult: Consult): Promise<Outcome> {
  try {
    const connect = connectTo.bind(undefined, endpoint);
    return { record: await converse({ ...about, connect }, moves, settings, consult) };
  } catch (error) {
    return error instanceof HotatoError ? { problem: { code: error.code, message: error.message } } : { error };
  }
}

port.on('message', async ({ id, ...message }: ToThread) => {
  if ('moves' in message) return consulting.get(id)?.(message.moves);
  const outcome = await carryOut(message.job, consultFor(id));
  consulting.delete(id);
  const audio = 'record' in outcome ? [...outcome.record.sent, ...outcome.record.heard] : [];
  port.postMessage(
    { id, outcome } satisfies FromThread,
    audio.flatMap((block) => block?.buffer ?? []),
  );
});
