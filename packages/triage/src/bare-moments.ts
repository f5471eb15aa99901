import { exists, HotatoError, isRecord, quoteCommand, shellPath } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { isAudioName } from './find-calls.js';

/** The Python tool's sweep and state, and what `investigate` prints, cannot show that a recording is still the same. */
export function refuseBareMoments(value: unknown, path: string): void {
  if (!isRecord(value) || !Array.isArray(value.candidates)) return;
  const [source, ...others] = new Set([value, ...value.candidates].flatMap((each) => each?.source ?? []));
  const isAtHand = typeof source === 'string' && others.length === 0 && isAudioName(source) && exists(source);
  const nextStep = isAtHand
    ? `Examine the call again, and name the file that this saves: ${hotatoCommand(`investigate ${shellPath(source)}`)}`
    : `Run ${quoteCommand('scan FOLDER')} on the folder of its calls, or ${quoteCommand('investigate FILE')} on one, and name the file that it saves.`;
  throw new HotatoError('invalid_file', `${path} lists moments, but no hash of their audio. ${nextStep}`);
}
