import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { HotatoError } from '@hotato/base';
import { loadModel, type Model } from '../recognition/model.js';
import { recognise } from '../recognition/recognise.js';
import { weigh } from '../recognition/weigh.js';
import { loadFlite } from '../synthesis/flite.js';
import { synthesise } from '../synthesis/synthesise.js';
import { type JobName, type JobReply, type JobRequest, SharedIndex, type SpeechJobs } from './protocol.js';

const pulse: Int32Array = workerData;
let current: JobRequest | undefined;

function beat(): void {
  Atomics.add(pulse, SharedIndex.beats, 1);
  Atomics.notify(pulse, SharedIndex.beats);
}

/** Called between the steps of a job. */
function checkIn(): void {
  beat();
  if (current && Atomics.load(current.abandoned, 0) === 1) throw new Error('Nobody waits for this job.');
}

/** A failure is not kept, so engines that are installed later are found. */
function loadOnce<Engine>(load: (folder: string) => Promise<Engine>): (folder: string) => Promise<Engine> {
  let loaded: { folder: string; engine: Engine } | undefined;
  return async (folder) => {
    if (loaded?.folder !== folder) loaded = { folder, engine: await load(folder) };
    return loaded.engine;
  };
}

const getModel: (folder: string) => Promise<Model> = loadOnce((folder) => loadModel(folder, checkIn));
const getFlite = loadOnce(loadFlite);

const JOBS: {
  [Name in JobName]: (input: SpeechJobs[Name]['input'], folder: string) => Promise<SpeechJobs[Name]['output']>;
} = {
  recognise: async ({ track }, folder) => recognise(await getModel(folder), track),
  weigh: async ({ track, readings }, folder) => weigh(await getModel(folder), track, readings),
  speak: async (line, folder) => synthesise(await getFlite(folder), line, checkIn),
};

async function carryOut<Name extends JobName>({ name, input, folder }: JobRequest<Name>): Promise<JobReply<unknown>> {
  try {
    checkIn();
    return { output: await JOBS[name](input, folder) };
  } catch (error) {
    if (error instanceof HotatoError) return { problem: { code: error.code, message: error.message } };
    return { problem: { code: 'internal_error', message: `The built-in speech engine failed: ${error}` } };
  }
}

let queue: Promise<void> = Promise.resolve();
(parentPort as MessagePort).on('message', (request: JobRequest) => {
  queue = queue.then(async () => {
    current = request;
    request.replyTo.postMessage(await carryOut(request));
    beat();
  });
});

process.on('exit', () => {
  Atomics.store(pulse, SharedIndex.hasEnded, 1);
  beat();
});
