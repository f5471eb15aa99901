import type { MessagePort } from 'node:worker_threads';
import type { HotatoError } from '@hotato/base';
import type { Track } from '@hotato/core';
import type { Recognition } from '../engine.js';

/** What a speech thread does, with what it is given and what it gives back. */
export interface SpeechJobs {
  recognise: { input: { track: Track }; output: Recognition };
  weigh: { input: { track: Track; readings: readonly string[] }; output: number[] };
  speak: { input: { text: string; voice: string; speakingRate: number }; output: Track };
}

export type JobName = keyof SpeechJobs;

export interface JobRequest<Name extends JobName = JobName> {
  readonly name: Name;
  readonly input: SpeechJobs[Name]['input'];
  /** Where the engines are installed. */
  readonly folder: string;
  readonly replyTo: MessagePort;
  /** Holds 1 once nobody waits for the reply. */
  readonly abandoned: Int32Array;
}

/** An error crosses threads without its class, so it is sent as its fields. */
export type JobReply<Output> =
  { readonly output: Output } | { readonly problem: Pick<HotatoError, 'code' | 'message'> };

/**
 * The slots of a thread's shared memory. A caller that blocks gets no events, so this is how it learns that the thread
 * is at work, has replied or has ended.
 */
export const SharedIndex = { beats: 0, hasEnded: 1 } as const;
