import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { loadCall } from '@hotato/api';
import {
  type AudioInput,
  type Call,
  type Channels,
  createCall,
  encodeWav,
  examineCall,
  loadRecordingOrMix,
  readTracks,
  type Track,
  withAudio,
} from '@hotato/core';
import { listWavFiles, readSegments, type TimedLine } from '../calls.js';
import { between } from '../hard-calls/sound.js';
import type { Voices } from '../hard-calls/voices.js';
import { buildWholeCall, type HardCall } from '../hard-calls/whole-call.js';

/** A two-channel call, and the same call mixed down. */
export interface Mixed {
  readonly stereo: Call;
  readonly mix: Call;
  /** Its own transcript, if it has one. */
  readonly transcript?: readonly TimedLine[];
}

/** What happens to the mix on its way, such as MP3. */
export type Transmit = (wav: Buffer) => AudioInput;

const TALK_SEC = 44;

/** Answers that are quick, slow or very slow; callers who think, pause, cut in or say "mhm". */
const CONVERSATION: HardCall = {
  name: 'a conversation',
  incidents: [],
  status: 'pass',
  play(stage) {
    const { random } = stage;
    const chooseGap = (): number => (random() < 0.6 ? between(random, 0.3, 1.6) : between(random, 1.6, 6.5));
    for (let at = stage.agent(between(random, 0.3, 2)); at < TALK_SEC; at = stage.agent(chooseGap())) {
      if (random() < 0.3) stage.caller(-between(random, 0.9, 1.4), stage.word());
      if (stage.caller(random() < 0.15 ? -0.6 : chooseGap()) > TALK_SEC) break;
      if (random() < 0.3) stage.caller(between(random, 0.8, 3.5));
    }
    return { expect: 'respond' };
  },
};

function mixDown(audio: AudioInput, transmit: Transmit = (wav) => wav, channels: Channels = {}): Mixed {
  const [one, other] = withAudio(audio, (stream) => readTracks(stream, [0, 1])) as [Track, Track];
  const samples = one.samples.map((sample, at) => (sample + (other.samples[at] as number)) / 2);
  const recording = loadRecordingOrMix(transmit(encodeWav([samples], one.sampleRate)));
  return { stereo: loadCall(audio, channels), mix: createCall({ name: 'a mix', stack: 'generic', recording }) };
}

export const buildMixes = (voices: Voices, count: number, transmit?: Transmit): Mixed[] =>
  Array.from({ length: count }, (_, seed) => mixDown(buildWholeCall(CONVERSATION, voices, seed).wav, transmit));

/** The real calls in `data`, by folder. Those of which two channels give no answer have nothing to compare with. */
export function readMixes(data: string, transmit?: Transmit): Record<string, Mixed[]> {
  const list = (folder: string, name: RegExp): string[] =>
    readdirSync(join(data, folder)).flatMap((file) => (name.test(file) ? join(data, folder, file) : []));
  return {
    'bank-calls': listWavFiles(join(data, 'bank-calls')).map((path) => ({
      ...mixDown(path, transmit),
      transcript: readSegments(path),
    })),
    'agent-calls': list('agent-calls', /\.mp3$/).map((path) => mixDown(path, transmit, { agentChannel: 0 })),
    'call-faults': list('call-faults', /(?<!\.caller|\.agent)\.flac$/)
      .map((path) => mixDown(path, transmit))
      .filter(({ stereo }) => !examineCall(stereo).refusal),
  };
}
