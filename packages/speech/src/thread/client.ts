import type { MessagePort, Worker } from 'node:worker_threads';
import { HotatoError, unlessAborted, VERSION } from '@hotato/base';
import { SPEECH_PROGRAM } from '#speech-host';
import { findSpeechFolder } from '../install/store.js';
import { type JobName, type JobReply, type JobRequest, SharedIndex, type SpeechJobs } from './protocol.js';

interface Thread {
  readonly worker: Worker;
  readonly pulse: Int32Array;
}

interface Sent {
  readonly pulse: Int32Array;
  readonly port: MessagePort;
  abandon(): void;
}

/** Speaking has a thread of its own, so that a live caller's line never waits for a recognition. */
const THREAD_NAMES: Readonly<Record<JobName, string>> = { recognise: 'ear', weigh: 'ear', speak: 'voice' };

/** A thread beats many times a second. One that has been still for this long was killed, as for want of memory. */
const LONGEST_STILLNESS_MS = 120_000;

const THREADS = Symbol.for(`hotato.speech.threads@${VERSION}`);

const loadWorkerThreads = (): typeof import('node:worker_threads') => require('node:worker_threads');
const shareSlots = (count: number): Int32Array => new Int32Array(new SharedArrayBuffer(4 * count));
const hasEnded = (pulse: Int32Array): boolean => Atomics.load(pulse, SharedIndex.hasEnded) === 1;
const noteEnd = (pulse: Int32Array): void => void Atomics.store(pulse, SharedIndex.hasEnded, 1);

export async function runOnThread<Name extends JobName>(
  name: Name,
  input: SpeechJobs[Name]['input'],
  signal?: AbortSignal,
): Promise<SpeechJobs[Name]['output']> {
  signal?.throwIfAborted();
  const { port, pulse, abandon } = send(name, input);
  // A port keeps the process alive while it has a listener, and closes if the thread ends.
  const reply = new Promise<JobReply<SpeechJobs[Name]['output']> | undefined>((resolve) => {
    port.once('message', resolve).once('close', () => resolve(undefined));
  });
  try {
    const received = await (signal ? unlessAborted(reply, signal) : reply);
    if (!received) noteEnd(pulse);
    return open(received);
  } finally {
    abandon();
  }
}

/** Blocks this thread until the speech thread has answered. */
export function runOnThreadSync<Name extends JobName>(
  name: Name,
  input: SpeechJobs[Name]['input'],
): SpeechJobs[Name]['output'] {
  const { port, pulse, abandon } = send(name, input);
  try {
    for (;;) {
      const [beats, isOver] = [Atomics.load(pulse, SharedIndex.beats), hasEnded(pulse)];
      const received = loadWorkerThreads().receiveMessageOnPort(port);
      if (received || isOver) return open(received?.message);
      if (Atomics.wait(pulse, SharedIndex.beats, beats, LONGEST_STILLNESS_MS) === 'timed-out') noteEnd(pulse);
    }
  } finally {
    abandon();
  }
}

function open<Output>(reply: JobReply<Output> | undefined): Output {
  if (reply && 'output' in reply) return reply.output;
  if (reply) throw new HotatoError(reply.problem.code, reply.problem.message);
  throw new HotatoError(
    'backend_unavailable',
    'The speech thread stopped before it had answered. Check that the machine has 700 MB of memory free for each test worker.',
  );
}

function send<Name extends JobName>(name: Name, input: SpeechJobs[Name]['input']): Sent {
  const { worker, pulse } = findThread(THREAD_NAMES[name]);
  const { port1: port, port2: replyTo } = new (loadWorkerThreads().MessageChannel)();
  const abandoned = shareSlots(1);
  const request: JobRequest<Name> = { name, input, folder: findSpeechFolder(), replyTo, abandoned };
  worker.postMessage(request, [replyTo]);
  return {
    pulse,
    port,
    abandon() {
      Atomics.store(abandoned, 0, 1);
      port.close();
    },
  };
}

/**
 * Jest loads this module anew for each test file, and would start a thread with a model for each. Node's own classes
 * are all that its files share, so the threads are kept on one of those.
 */
function findThread(name: string): Thread {
  const home: typeof Worker & { [THREADS]?: Map<string, Thread> } = loadWorkerThreads().Worker;
  home[THREADS] ??= new Map();
  const running = home[THREADS].get(name);
  if (running && !hasEnded(running.pulse)) return running;

  const pulse = shareSlots(Object.keys(SharedIndex).length);
  const worker = new home(SPEECH_PROGRAM, { execArgv: [], workerData: pulse });
  const onEnd = (): void => noteEnd(pulse);
  worker.on('error', onEnd).on('exit', onEnd).unref();
  home[THREADS].set(name, { worker, pulse });
  return { worker, pulse };
}
