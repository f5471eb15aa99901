import { checkOptions, checkValue, rounded, TEXT, writeFile } from '@hotato/base';
import { toTraceJsonl } from '@hotato/conversation';
import {
  type Call,
  type Cue,
  createCall,
  encodeWav,
  type Label,
  type Live,
  loadRecording,
  noteSavedLive,
  pathOf,
  type Stack,
  type Trace,
} from '@hotato/core';
import type { Played } from './caller.js';
import { type CallLine, LINE_EVENTS } from './line.js';
import type { CallSettings, Placed } from './place-call.js';
import { FRAMES_PER_SEC } from './samples.js';
import type { Transport } from './transport.js';

/** A call that hotato placed. Every matcher takes it. */
export interface LiveCall extends Call {
  readonly live: Live;
  /** The scripted moments that were played. */
  readonly labels: readonly Label[];
  /** The events of the protocol. */
  readonly trace: Trace;
  /** Writes the recording as a WAV, caller then agent, and the trace if it is given a path too. */
  save(path: string | URL, options?: { readonly trace?: string | URL }): void;
}

/** No agent can react to the caller sooner. */
const REACTION_SEC = 0.05;

export function toLiveCall(
  { name, sampleRate, hasClear }: Transport,
  { caller, line, sent, latenessSec }: Placed,
  { seed, thresholds, stack }: CallSettings & { readonly stack: Stack },
): LiveCall {
  const length = (caller.frame * sampleRate) / FRAMES_PER_SEC;
  const wav = encodeWav([sent.read(0, length), line.playback.tape.read(0, length)], sampleRate);
  const cues = caller.played.map((played) => cueOf(played, line));
  const trace = { spans: line.events, onlyTypes: LINE_EVENTS, metadata: { source: { format: 'live' }, seed } };
  return createCall({
    name: `the call to ${name}`,
    stack,
    recording: loadRecording(wav, { thresholds }),
    trace,
    labels: cues.map(({ expect, at }) => ({ expect, at })),
    live: { transport: name, hasClear, seed, latenessSec: rounded(latenessSec), cues, missed: caller.missed },
    save(path: string | URL, options: { readonly trace?: string | URL } = {}): void {
      const PATH = { accepts: (value: unknown) => TEXT.accepts(pathOf(value as string)), wanted: 'the path of a file' };
      checkValue('The first argument of save()', path, PATH);
      checkOptions('save()', options, { trace: PATH });
      writeFile(pathOf(path) as string, wav);
      noteSavedLive(pathOf(path) as string);
      if (options.trace) writeFile(pathOf(options.trace) as string, toTraceJsonl(trace));
    },
  });
}

function cueOf({ expect, at, bufferedSec, turn }: Played, { events, playback }: CallLine): Cue {
  if (!turn) return { expect, at, bufferedSec, clear: null, wasSentInFull: false };
  const clear = events.find(({ type, start = 0 }) => (type === 'clear' || type === 'pause') && start >= at);
  const { deliveries } = playback;
  const first = deliveries.findIndex(({ playedUntilSec }) => playedUntilSec > turn.start);
  const last = deliveries.findIndex(({ playedUntilSec }) => playedUntilSec >= turn.end - 1 / FRAMES_PER_SEC);
  const arrivals = last === -1 ? [] : deliveries.slice(first, last + 1).map(({ arrivedSec }) => arrivedSec);
  // An agent that sends in large pieces may still have had the next one to come.
  const rhythmSec = arrivals.reduce((most, time, index) => Math.max(most, time - (arrivals[index - 1] ?? time)), 0);
  return {
    expect,
    at,
    bufferedSec,
    clear: clear ? { at: clear.start as number, droppedSec: clear.payload.buffered_sec as number } : null,
    wasSentInFull: (arrivals.at(-1) ?? Infinity) + rhythmSec + REACTION_SEC < at,
  };
}
