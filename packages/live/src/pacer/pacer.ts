import { HotatoError } from '@hotato/base';
import { haltOnShutdown } from '@hotato/base/shutdown';
import type { CallRecord, CallSettings } from '../converse.js';
import type { Move } from '../moves.js';
import type { CallProgress, Consult } from '../progress.js';
import type { Transport } from '../transport.js';
import type { AskTest } from '../transports/endpoint.js';
import type { Endpoint } from '../transports/protocols.js';
import { type PacerHost, startRunner } from './runner.js';

export interface PacerJob {
  readonly about: Omit<Transport, 'connect'>;
  readonly endpoint: Endpoint;
  readonly moves: readonly Move[];
  readonly settings: CallSettings;
}

/** An error crosses threads without its class, so one of ours is sent as its fields. */
export type JobOutcome =
  | { readonly record: CallRecord }
  | { readonly problem: Pick<HotatoError, 'code' | 'message'> }
  | { readonly error: unknown };

/** What a call asks of the test's thread: its script's next moves, or an answer for its transport. */
export type TestRequest = { readonly progress: CallProgress } | { readonly question: unknown };

export type ToThread =
  | { readonly id: number; readonly job: PacerJob }
  | { readonly ticket: number; readonly reply: unknown }
  /** The process is ending. The thread closes its calls, and then sets this to 1. */
  | { readonly closed: Int32Array };
export type FromThread = { readonly id: number } & (
  | { readonly outcome: JobOutcome }
  | { readonly ticket: number; readonly request: TestRequest }
);

interface PacedCall {
  settle(outcome: JobOutcome): void;
  reply(request: TestRequest): Promise<unknown>;
}

interface Pacer {
  readonly runner: PacerHost;
  readonly waiting: Map<number, PacedCall>;
}

/** One thread carries all of the calls that are open, and ends with the last of them. */
let pacer: Pacer | undefined;
let jobs = 0;

export async function converseOnThread(job: PacerJob, askTest: AskTest, consult?: Consult): Promise<CallRecord> {
  pacer ??= start();
  const [{ runner, waiting }, id] = [pacer, ++jobs];
  const outcome = await new Promise<JobOutcome>((settle) => {
    const reply: PacedCall['reply'] = async (request) =>
      'question' in request ? askTest(request.question) : ((await consult?.(request.progress)) ?? []);
    waiting.set(id, { settle, reply });
    runner.post({ id, job });
  }).finally(() => {
    waiting.delete(id);
    if (waiting.size > 0) return undefined;
    if (pacer?.runner === runner) pacer = undefined;
    return runner.end();
  });
  await haltOnShutdown();
  if ('record' in outcome) return outcome.record;
  throw 'problem' in outcome ? new HotatoError(outcome.problem.code, outcome.problem.message) : outcome.error;
}

function start(): Pacer {
  const waiting: Pacer['waiting'] = new Map();
  const runner = startRunner({
    async onMessage({ id, ...message }): Promise<void> {
      if ('outcome' in message) return waiting.get(id)?.settle(message.outcome);
      runner.post({ ticket: message.ticket, reply: await waiting.get(id)?.reply(message.request) });
    },
    onError(error): void {
      if (pacer?.runner === runner) pacer = undefined;
      for (const { settle } of waiting.values()) settle({ error });
    },
  });
  return { runner, waiting };
}
