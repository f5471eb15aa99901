import { parentPort } from 'node:worker_threads';
import { HotatoError } from '@hotato/base';
import { shutDown } from '@hotato/base/shutdown';
import { converse } from '../converse.js';
import type { Move } from '../moves.js';
import type { Consult } from '../progress.js';
import type { Transport } from '../transport.js';
import { connectTo } from '../transports/protocols.js';
import type { FromThread, JobOutcome, PacerJob, TestRequest, ToThread } from './pacer.js';

function post(message: FromThread, transfer: ArrayBuffer[] = []): void {
  if (parentPort) parentPort.postMessage(message, transfer);
  // It fails only once the parent has gone, and then "disconnect" follows.
  else process.send?.(message, () => {});
}

/** The requests that wait for the test's thread, by their tickets. */
const waiting = new Map<number, (reply: unknown) => void>();
let tickets = 0;

const ask = (id: number, request: TestRequest): Promise<unknown> =>
  new Promise((resolve) => {
    waiting.set(++tickets, resolve);
    post({ id, ticket: tickets, request });
  });

async function carryOut(id: number, { about, endpoint, moves, settings }: PacerJob): Promise<JobOutcome> {
  const consult: Consult = async (progress) => (await ask(id, { progress })) as readonly Move[];
  const connect: Transport['connect'] = (line, signal) =>
    connectTo(endpoint, line, signal, (question) => ask(id, { question }));
  try {
    return { record: await converse({ ...about, connect }, moves, settings, consult) };
  } catch (error) {
    return error instanceof HotatoError ? { problem: { code: error.code, message: error.message } } : { error };
  }
}

(parentPort ?? process).on('message', async (message: ToThread) => {
  if ('closed' in message) {
    await shutDown();
    Atomics.store(message.closed, 0, 1);
    Atomics.notify(message.closed, 0);
    return;
  }
  if ('ticket' in message) {
    waiting.get(message.ticket)?.(message.reply);
    waiting.delete(message.ticket);
    return;
  }
  const outcome = await carryOut(message.id, message.job);
  const audio = 'record' in outcome ? [...outcome.record.sent, ...outcome.record.heard] : [];
  post(
    { id: message.id, outcome },
    audio.flatMap((block) => block?.buffer ?? []),
  );
});

if (!parentPort) process.on('disconnect', () => shutDown().then(() => process.exit()));
