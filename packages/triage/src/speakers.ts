import { exists, HotatoError } from '@hotato/base';
import { type FoundTurns, type Roles, readTurns, withSpeakers } from '@hotato/conversation';
import { type Call, requireRecording } from '@hotato/core';
import type { CallFile } from './autopsy.js';
import { type Diarizer, runDiarizer } from './diarizer.js';
import { stemBeside } from './transcript-beside.js';

/** How to learn who speaks when in a mono mix. With none of it, that is left to the call's transcript. */
export interface SpeakerSource {
  readonly rttm?: string;
  readonly diarizer?: Diarizer;
  readonly roles?: Roles;
}

export const rttmPathBeside = (input: CallFile['input']): string => `${stemBeside(input)}.rttm`;

/** A timed transcript comes before the RTTM beside a recording, since it mostly names the parties. */
function readTurnsBeside({ name, transcript }: Call, input: CallFile['input']): FoundTurns | undefined {
  const path = rttmPathBeside(input);
  return exists(path) && !transcript?.some(({ start }) => start !== undefined) ? readTurns(path, name) : undefined;
}

function findGivenTurns(call: Call, { rttm, diarizer }: SpeakerSource): FoundTurns | undefined {
  if (diarizer) return runDiarizer(diarizer, requireRecording(call).sides.agent.input as string);
  return rttm === undefined ? undefined : readTurns(rttm, call.name);
}

/** Gives a mix its speakers, or throws. */
export const addSpeakers = (call: Call, input: CallFile['input'], source: SpeakerSource): Call =>
  withSpeakers(call, findGivenTurns(call, source) ?? readTurnsBeside(call, input), source.roles);

/** For one call of many. Names or a file beside it that do not suit this one take nothing from what its audio shows. */
export function tryToAddSpeakers(call: Call, { input, speakers = {} }: CallFile): Call {
  const recording = requireRecording(call);
  if (!recording.speech.isOneMix) return call;
  const given = findGivenTurns(call, speakers);
  try {
    return withSpeakers(call, given ?? readTurnsBeside(call, input), speakers.roles);
  } catch (error) {
    if (!(error instanceof HotatoError)) throw error;
    const warnings = [...recording.warnings, `The speakers were left out. ${error.message}`];
    return { ...call, recording: { ...recording, warnings } };
  }
}
