import { type MessagePort, parentPort } from 'node:worker_threads';
import { HotatoError } from '@hotato/base';
import { converse } from '../converse.js';
import { connectTo } from '../transports/protocols.js';
import type { Job, Outcome } from './pacer.js';

const port = parentPort as MessagePort;

async function carryOut({ about, endpoint, moves, settings }: Job): Promise<Outcome> {
  try {
    const connect = connectTo.bind(undefined, endpoint);
    return { record: await converse({ ...about, connect }, moves, settings) };
  } catch (error) {
    return error instanceof HotatoError ? { problem: { code: error.code, message: error.message } } : { error };
  }
}

port.on('message', async ({ id, job }: { id: number; job: Job }) => {
  const outcome = await carryOut(job);
  const audio = 'record' in outcome ? [...outcome.record.sent, ...outcome.record.heard] : [];
  port.postMessage(
    { id, outcome },
    audio.flatMap((block) => block?.buffer ?? []),
  );
});
