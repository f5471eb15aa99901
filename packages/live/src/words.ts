import { HotatoError } from '@hotato/base';
import { alignToHeard } from '@hotato/conversation';
import { type Hearing, type Recording, requireRecording, type Segment, type Transcript } from '@hotato/core';
import { createHearing, type Engines, transcribeRecording } from '@hotato/speech';
import type { Sound } from './caller.js';
import type { LiveCall } from './live-call.js';

const WARM_UP = { samples: new Float32Array(1600), sampleRate: 16_000 };

/** Loads the built-in recogniser, so that the call need not wait for it. False if there is no recogniser to be had. */
export async function prepareRecogniser({ recogniser, isBuiltIn, cannotRecognise }: Engines): Promise<boolean> {
  if (!isBuiltIn) return !cannotRecognise;
  try {
    await recogniser.recognise(WARM_UP);
    return true;
  } catch (error) {
    if (error instanceof HotatoError && error.code === 'backend_unavailable') return false;
    throw error;
  }
}

/** The caller's own lines, unless it played a recording whose words are unknown. */
function listLines(sounds: readonly Sound[], { durationSec }: Recording): Transcript | undefined {
  if (sounds.some(({ text }) => text === undefined)) return undefined;
  return sounds.flatMap(({ text, start, end }): Segment | [] =>
    text ? { speaker: 'caller', role: 'caller', text, start, end: Math.min(end, durationSec) } : [],
  );
}

/** It does no work, and needs no model, until a check asks for words. */
export function hearLater(recording: Recording, sounds: readonly Sound[], refusal?: HotatoError): Hearing {
  if (!refusal) return createHearing(recording, { known: listLines(sounds, recording) });
  return { transcribe: () => ({ reason: 'The words of this call are not known.', nextStep: refusal.message }) };
}

/** The call with its transcript. */
export async function hearNow(
  call: LiveCall,
  sounds: readonly Sound[],
  { recogniser, isBuiltIn }: Engines,
): Promise<LiveCall> {
  const recording = requireRecording(call);
  const known = listLines(sounds, recording);
  const recognised = await transcribeRecording(recording, { recogniser, roles: known && ['agent'] });
  const hearing = createHearing(recording, { known, recognised, isBuiltIn });
  const heard = hearing.transcribe() as Transcript;
  const transcript = call.transcript ? alignToHeard(call.transcript, heard, { ...call, hearing }) : heard;
  return { ...call, hearing, transcript };
}
