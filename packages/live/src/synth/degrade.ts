import { HotatoError } from '@hotato/base';
import { cutClip, encodeWav, markSynthetic, type Recording, readTracks, type Track, withAudio } from '@hotato/core';
import { type Conditions, checkConditions, impairment } from '../conditions.js';
import { copyPadded, FRAMES_PER_SEC } from '../samples.js';

/** Jitter changes when a frame reaches the agent, which no recording shows. */
export type LineConditions = Omit<Conditions, 'jitter'>;

/** A two-channel WAV, caller then agent, marked as synthetic. */
export type Degrade = (conditions: LineConditions) => Buffer;

const MAX_MINUTES = 10;

export function refuseLongSynthesis(name: string, durationSec: number): void {
  if (durationSec > MAX_MINUTES * 60)
    throw new HotatoError(
      'input_too_large',
      `${name} is longer than the ${MAX_MINUTES} minutes that synth takes. Cut out the moment with "hotato fixture create".`,
    );
}

/** Sends the caller's side of a recording down the line that a live caller would have. */
export function degraderOf(recording: Recording, seed: number): Degrade {
  const { name, durationSec } = recording;
  refuseLongSynthesis(name, durationSec);
  const whole = cutClip(recording, { start: 0, end: durationSec });
  const [caller, agent] = withAudio(whole, (stream) => readTracks(stream, [0, 1])) as [Track, Track];
  const { sampleRate } = caller;
  const size = Math.round(sampleRate / FRAMES_PER_SEC);
  const agentFrom = (start: number): Float32Array => copyPadded(agent.samples, start, start + size);

  return (conditions) => {
    checkConditions(conditions);
    const impair = impairment(conditions, seed);
    const sent = new Float32Array(caller.samples.length);
    for (let at = 0; at < sent.length; at += size) {
      const frame = caller.samples.subarray(at, at + size);
      sent.set(
        impair(frame, (delaySec) => agentFrom(at - Math.round(delaySec * sampleRate))),
        at,
      );
    }
    return markSynthetic(encodeWav([sent, agent.samples], sampleRate), JSON.stringify({ ...conditions, seed }));
  };
}
