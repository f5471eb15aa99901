import { checkOptions, checkValue, FUNCTION, TEXT } from '@hotato/base';
import { checkTurns, withSpeakers } from '@hotato/conversation';
import { type Call, loadRecordingOrMix, type SpeakerTurn } from '@hotato/core';
import { type CallOptions, LOAD_RULES, readCall, requireMix } from './load-call.js';

/** The diariser, and how the recording is read. */
export interface DiarizeOptions extends Omit<CallOptions, 'turns'> {
  /** Your own. It is given the recording's path, and says who speaks when. */
  readonly diarizer: (path: string) => readonly SpeakerTurn[] | Promise<readonly SpeakerTurn[]>;
}

/**
 * Loads a mono recording, and asks your diariser who speaks when. Its silences and response gaps are then given to the
 * caller or the agent. They are indicative, so no matcher passes on them.
 * @example
 * const diarizer = async (path: string) => (await import(`./${path}.turns.json`)).default;
 * const call = await diarize('calls/mono.mp3', { diarizer, roles: { SPEAKER_00: 'agent', SPEAKER_01: 'caller' } });
 * const score = scoreCall(call, { expect: 'respond' });
 * if (score.status === 'not-scorable') console.log(score.attribution?.responseGaps);
 */
export async function diarize(path: string, options: DiarizeOptions): Promise<Call> {
  const { turns: _, ...rules } = LOAD_RULES;
  checkValue('The first argument of diarize()', path, { ...TEXT, wanted: 'the path of a recording' });
  checkOptions('diarize()', options, { ...rules, diarizer: FUNCTION });
  const { diarizer, roles, ...reading } = options;
  checkValue('"diarizer" in diarize()', diarizer, FUNCTION);
  const call = requireMix(readCall('diarize()', path, reading, loadRecordingOrMix), 'diarize()');
  const turns = checkTurns(await diarizer(path), "The diariser's result");
  return withSpeakers(call, { backend: 'function', turns }, roles);
}
