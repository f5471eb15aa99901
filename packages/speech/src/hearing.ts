import { HotatoError } from '@hotato/base';
import {
  type Hearing,
  type Recording,
  type Refusal,
  ROLES,
  readStretches,
  type Track,
  type Transcript,
} from '@hotato/core';
import { BUILT_IN_RECOGNISER } from './built-in.js';
import { runOnThreadSync } from './thread/client.js';
import { inOrder, planTranscription } from './transcribe.js';
import { addMargins } from './utterances.js';

export interface HearingOptions {
  /** The caller's lines, where hotato spoke them itself. The caller's channel is then not recognised. */
  readonly known?: Transcript;
  /** What was recognised already. */
  readonly recognised?: Transcript;
  /** False if `recognised` is from another engine, whose words the built-in one must not weigh. */
  readonly isBuiltIn?: boolean;
}

/** The encoder's memory grows with the square of the length. A longer stretch weighs NaN, which decides nothing. */
const LONGEST_WEIGHED_SEC = 30;

export function createHearing(
  recording: Recording,
  { known, recognised, isBuiltIn = true }: HearingOptions = {},
): Hearing {
  let transcript: Transcript | undefined;
  const transcribe = (): Transcript | Refusal => {
    try {
      transcript ??= inOrder([
        ...(known ?? []),
        ...(recognised ?? recogniseNow(recording, known ? ['agent'] : ROLES)).filter(
          ({ role }) => !known || role !== 'caller',
        ),
      ]);
      return transcript;
    } catch (error) {
      if (!(error instanceof HotatoError && error.code === 'backend_unavailable')) throw error;
      return { reason: 'The words of this call could not be recognised.', nextStep: error.message };
    }
  };
  /** A stretch is weighed several times running, and each reading of a compressed file decodes all of it. */
  let latest: { key: string; track: Track } | undefined;
  const weigh: Hearing['weigh'] = (role, stretch, readings) => {
    if (stretch.end - stretch.start > LONGEST_WEIGHED_SEC) return readings.map(() => Number.NaN);
    const window = addMargins(recording, role, stretch);
    const key = JSON.stringify([role, window]);
    if (latest?.key !== key) latest = { key, track: readStretches(recording.sides[role], [window])[0] as Track };
    return [...runOnThreadSync('weigh', { track: latest.track, readings })];
  };
  return isBuiltIn ? { transcribe, weigh } : { transcribe };
}

function recogniseNow(recording: Recording, roles: typeof ROLES): Transcript {
  const steps = planTranscription(recording, { engine: BUILT_IN_RECOGNISER, roles });
  let step = steps.next();
  while (!step.done) step = steps.next(runOnThreadSync('recognise', { track: step.value }));
  return step.value;
}
