import { HotatoError, quoteCommand } from '@hotato/base';
import { cutClip, encodeWav, markSynthetic, type Recording, readTracks, type Track, withAudio } from '@hotato/core';
import { impairment, impairTrack } from '@hotato/corpus';
import { type Conditions, checkConditions } from '../conditions.js';

/** Jitter changes when a frame reaches the agent, which no recording shows. */
export type LineConditions = Omit<Conditions, 'jitter'>;

/** A two-channel WAV, caller then agent, marked as synthetic. */
export type Degrade = (conditions: LineConditions) => Buffer;

const MAX_MINUTES = 10;

export function refuseLongSynthesis(name: string, durationSec: number): void {
  if (durationSec > MAX_MINUTES * 60)
    throw new HotatoError(
      'input_too_large',
      `${name} is longer than the ${MAX_MINUTES} minutes that synth takes. Cut out the moment with ${quoteCommand('fixture create --stereo FILE --onset SECONDS --expect LABEL --id ID --out fixtures')}.`,
    );
}

/** Sends the caller's side of a recording down the line that a live caller would have. */
export function createDegrader(recording: Recording, seed: number): Degrade {
  const { name, durationSec } = recording;
  refuseLongSynthesis(name, durationSec);
  const whole = cutClip(recording, { start: 0, end: durationSec });
  const [caller, agent] = withAudio(whole, (stream) => readTracks(stream, [0, 1])) as [Track, Track];
  const { sampleRate } = caller;

  return (conditions) => {
    checkConditions(conditions);
    const sent = impairTrack(impairment(conditions, seed, sampleRate), caller, agent.samples);
    return markSynthetic(encodeWav([sent, agent.samples], sampleRate), JSON.stringify({ ...conditions, seed }));
  };
}
