import { joinClips, resample } from '@hotato/core';
import { createChance, VOICE_RATE, voice } from '@hotato/corpus';
import { LINE_FRAMES_PER_SEC, levelDb, toPcm } from '../samples.js';
import type { Line, Transport } from '../transport.js';
import { inProcess } from '../transports/in-process.js';

/** Seconds of speech, or of a tool's silence. */
type Part = number | { readonly tool: number };

/** Where the agent is when a sound of the caller's begins. */
interface Place {
  /** The index of its reply. */
  readonly reply: number;
  readonly isInTool: boolean;
  readonly isAfterTool: boolean;
  /** Of the part that it is in. */
  readonly spokenSec: number;
  readonly leftSec: number;
  /** Counts the agent's calls, from 0. */
  readonly call: number;
}

/** An agent in this process whose habits differ as real ones do. Times are in seconds. */
export interface Habits {
  /** Its greeting, and then its replies. An empty one is no reply. */
  readonly replies: readonly (readonly Part[])[];
  /** Chooses a reply by how long the caller spoke, and by the call. The default is the next one, and after the last the first reply. */
  readonly chooseReply?: (askedSec: number, call: number) => number;
  /** How long a sound must last for it to stop. The default is 0.5. Infinity is deaf to all of that sound. */
  readonly stopAfter?: (place: Place) => number | undefined;
  /** Asked once a sound has lasted that long, with all of it so far. False talks through the rest of it. */
  readonly stopsFor?: (sound: Float32Array) => boolean;
  /** Where it hears nothing, though it hears the rest of a sound that began there. */
  readonly isDeafNow?: (place: Place) => boolean;
  /** Whether a sound that is too short to be a turn makes it drop its reply, and say no more. */
  readonly dropsReply?: (place: Place) => boolean;
  /** Whether a sound makes it hang up. */
  readonly diesAt?: (place: Place) => boolean;
  /** The silence that ends the caller's turn. The default is 0.8. */
  readonly answerAfter?: number;
  /** A quieter sound is not heard. The default is -40. */
  readonly hearsFromDb?: number;
  /** It raises that level above the noise that it hears as the call begins. */
  readonly learnsNoise?: boolean;
  readonly sending?: 'ahead' | 'paced' | 'paced with no clear' | 'fading out';
  /** The share by which its speech may be longer or shorter in each call. */
  readonly variation?: number;
  /** It pauses its audio at any sound, and resumes it this long after one that was no turn. */
  readonly resumeAfter?: number;
  readonly hangsUp?: boolean;
  readonly reportsTools?: boolean;
  readonly seed?: number;
}

const RATE = 8000;
const SIZE = RATE / LINE_FRAMES_PER_SEC;
const WORD_GAP_SEC = 0.3;
const FADE_SEC = 0.15;
const LEARNING = { forSec: 0.5, aboveDb: 4 } as const;
/** "Mhm" and a noise are shorter. */
const MIN_TURN_SEC = 0.33;

let words: Float32Array | undefined;

function speak(lengthSec: number): Float32Array {
  const sentences = ['agent-hours', 'agent-order'].map((name) => voice(name));
  words ??= resample({ samples: joinClips(sentences, 0), sampleRate: VOICE_RATE }, RATE).samples;
  return fadeOut(words.slice(0, Math.round(lengthSec * LINE_FRAMES_PER_SEC) * SIZE));
}

function fadeOut(samples: Float32Array): Float32Array {
  return samples.map((sample, at) => sample * Math.min(1, (samples.length - at) / (FADE_SEC * RATE)) ** 2);
}

/** Its `calls` counts the calls that it has taken. */
export function variedAgent(habits: Habits): Transport & { calls: number } {
  const transport = inProcess((line) => answer(habits, line, agent.calls++), {
    sampleRate: RATE,
    reportsEveryToolCall: habits.reportsTools,
  });
  const agent = { ...transport, calls: 0 };
  return agent;
}

function answer(habits: Habits, line: Required<Line>, call: number): { hear(frame: Int16Array): void; press(): void } {
  const { replies, answerAfter = 0.8, sending = 'ahead', variation = 0, resumeAfter } = habits;
  const chance = createChance((habits.seed ?? 0) * 1000 + call, 3);
  let place: Place = { reply: 0, isInTool: false, isAfterTool: false, spokenSec: 0, leftSec: 0, call };
  let unsent: Float32Array = new Float32Array(0);
  let sound: { start: number; end: number; stopAfter: number; drops: boolean } | undefined;
  let [turn, isPaused, hearsFromDb] = [0, false, habits.hearsFromDb ?? -40];
  const heard: Float32Array[] = [];

  function* act(reply: number): Generator<void> {
    let isAfterTool = false;
    for (const part of replies[reply] ?? []) {
      const isInTool = typeof part !== 'number';
      const finish = isInTool && habits.reportsTools ? line.reportToolCall({ name: 'look_up', args: {} }) : undefined;
      unsent = speak(isInTool ? 0 : part * (1 + variation * (2 * chance() - 1)));
      const frames = isInTool ? part.tool * LINE_FRAMES_PER_SEC : unsent.length / SIZE;
      send(sending === 'ahead' ? Infinity : 2 * SIZE);
      for (let frame = 0; frame < frames; frame += Number(!isPaused)) {
        const [spokenSec, leftSec] = [frame / LINE_FRAMES_PER_SEC, (frames - frame) / LINE_FRAMES_PER_SEC];
        place = { reply, isInTool, isAfterTool, spokenSec, leftSec, call };
        yield;
        send(SIZE);
      }
      finish?.();
      isAfterTool ||= isInTool;
    }
    if (!habits.hangsUp || reply < replies.length - 1) return;
    for (let frame = 0; frame < 10; frame++) yield;
    line.hangUp();
  }

  function send(samples: number): void {
    if (unsent.length > 0) line.play(toPcm(unsent.subarray(0, samples)));
    unsent = unsent.subarray(Math.min(samples, unsent.length));
  }

  function stop(): void {
    if (sending === 'fading out') line.play(toPcm(fadeOut(unsent.subarray(0, FADE_SEC * RATE))));
    if (sending === 'ahead' || sending === 'paced') line.clear();
    [acting, unsent] = [undefined, new Float32Array(0)];
    setPaused(false);
  }

  function setPaused(wanted: boolean): void {
    if (wanted !== isPaused) line[wanted ? 'pause' : 'resume']();
    isPaused = wanted;
  }

  function noteSound(): void {
    if (!sound || (acting && line.now - sound.end > WORD_GAP_SEC)) {
      if (acting && habits.diesAt?.(place)) line.hangUp();
      const stopAfter = (acting && habits.stopAfter?.(place)) ?? 0.5;
      sound = { start: line.now, end: line.now, stopAfter, drops: Boolean(acting && habits.dropsReply?.(place)) };
    }
    sound.end = line.now;
    if (acting && resumeAfter !== undefined) setPaused(true);
    if (acting && habits.stopsFor && sound.end - sound.start >= sound.stopAfter) {
      const soFar = heard.slice(-1 - Math.round((sound.end - sound.start) * LINE_FRAMES_PER_SEC));
      if (!habits.stopsFor(joinClips(soFar, 0))) sound.stopAfter = Infinity;
    }
    if (acting && (sound.drops || sound.end - sound.start >= sound.stopAfter)) stop();
  }

  let acting: Generator<void> | undefined = act(0);
  return {
    press(): void {
      sound = { start: line.now - 1, end: line.now, stopAfter: 0, drops: false };
    },
    hear(frame): void {
      const isDeaf = acting && habits.isDeafNow?.(place);
      const samples = Float32Array.from(frame, (sample) => sample / 32768);
      if (habits.stopsFor) heard.push(samples);
      if (habits.learnsNoise && line.now < LEARNING.forSec)
        hearsFromDb = Math.max(hearsFromDb, levelDb(samples) + LEARNING.aboveDb);
      if (!isDeaf && levelDb(samples) > hearsFromDb) noteSound();
      const quietSec = sound ? line.now - sound.end : 0;
      if (isPaused && quietSec >= (resumeAfter as number)) setPaused(false);
      if (sound && !isPaused && quietSec >= answerAfter) {
        const askedSec = sound.end - sound.start;
        const isTurn = askedSec >= Math.min(MIN_TURN_SEC, sound.stopAfter) && sound.stopAfter < Infinity;
        if (!acting && isTurn)
          acting = act(habits.chooseReply?.(askedSec, call) ?? (++turn < replies.length ? turn : 1));
        sound = undefined;
      }
      if (acting?.next().done) acting = undefined;
    },
  };
}
