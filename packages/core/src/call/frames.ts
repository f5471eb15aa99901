import { type FrameReading, readFrame } from '../speech/readings.js';
import type { Role } from '../speech/speech.js';
import { type Recording, ROLES } from './recording.js';

/** A party is undefined past the end of its track. */
export type Frame = Readonly<Record<Role, FrameReading | undefined>>;

/** Every 10 ms of a recording, as the detector saw it. */
export function* listFrames({ speech, thresholds }: Recording): Generator<Frame> {
  const length = Math.max(...ROLES.map((role) => speech[role].channel.frames));
  for (let frame = 0; frame < length; frame++)
    yield { caller: readFrame(speech.caller, frame, thresholds), agent: readFrame(speech.agent, frame, thresholds) };
}
