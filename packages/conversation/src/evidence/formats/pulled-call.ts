import type { Reader } from '../reading.js';
import { readMessages } from './messages.js';
import { readVoiceTrace } from './voice-trace.js';

/** What `hotato pull` saves beside a recording: a transcript and a trace, each in our own format. */
export const readPulledCall: Reader = (root) => {
  if (root.get('kind').value !== 'hotato.call') return undefined;
  const transcript = root.get('transcript');
  if (!transcript.isList) throw transcript.fault('is null, since the platform gave none. Supply one of your own');
  return { speech: readMessages(transcript)?.speech, ...(root.has('trace') && readVoiceTrace(root.get('trace'))) };
};
