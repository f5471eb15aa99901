import type { Entry } from '../entry.js';
import { readOtlp } from '../otlp/read.js';
import type { Reader, Reading } from '../reading.js';
import { readAssemblyAi } from './assemblyai.js';
import { refuseCallList } from './call-list.js';
import { readCartesia } from './cartesia.js';
import { readDeepgram } from './deepgram.js';
import { readElevenLabs } from './elevenlabs.js';
import { readLiveKit } from './livekit.js';
import { readMessages } from './messages.js';
import { readPlainText } from './plain-text.js';
import { readPulledCall } from './pulled-call.js';
import { readRetell } from './retell.js';
import { readSubtitles } from './subtitles.js';
import { readVapi } from './vapi.js';
import { readVoiceTrace } from './voice-trace.js';
import { readWhisper } from './whisper.js';

type Formats = Readonly<Record<string, Reader>>;

const PLATFORMS: Formats = {
  'a pulled call': readPulledCall,
  'a Vapi call': readVapi,
  'a Retell call': readRetell,
  'an ElevenLabs conversation': readElevenLabs,
  'a LiveKit session report': readLiveKit,
  'a Cartesia call': readCartesia,
};

/** The first reader that knows a source reads it, so the loosest shapes come last. */
export const TRANSCRIPT_FORMATS: Formats = {
  'WebVTT or SRT': readSubtitles,
  'lines such as "Agent: Hello"': readPlainText,
  ...PLATFORMS,
  'Deepgram JSON': readDeepgram,
  'AssemblyAI JSON': readAssemblyAi,
  'a list of { role, text } or of chat messages': readMessages,
  'Whisper JSON': readWhisper,
};

export const TRACE_FORMATS: Formats = {
  'OTLP, as JSON or protobuf': readOtlp,
  ...PLATFORMS,
  'JSON Lines with a "type" on each span': readVoiceTrace,
  'chat messages with tool calls': readMessages,
};

export function readAs(root: Entry, what: string, formats: Formats): Reading {
  refuseCallList(root);
  for (const read of Object.values(formats)) {
    const reading = read(root);
    if (reading) return reading;
  }
  throw root.fault(`is not a ${what} that hotato can read. Give one of: ${Object.keys(formats).join('; ')}`);
}
