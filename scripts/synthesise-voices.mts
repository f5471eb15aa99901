// Rebuilds corpus/voices from corpus/src/lines.json. It needs flite, and is run only when a line changes.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { encodeWav, readTracks, type Track, withAudio } from '@hotato/core';
import { rms, SPEECH_LEVEL } from '@hotato/corpus';

const EDGE_BELOW_PEAK = 10 ** (-28 / 20);

/** Cuts to the first and last 10 ms of sound, so that a clip's edges are the speech's edges. */
function trim({ samples, sampleRate }: Track): Float32Array {
  const hop = sampleRate / 100;
  const levels = Array.from({ length: Math.floor(samples.length / hop) }, (_, frame) =>
    rms(samples.subarray(frame * hop, (frame + 1) * hop)),
  );
  const isSound = (level: number): boolean => level > EDGE_BELOW_PEAK * Math.max(...levels);
  return samples.subarray(levels.findIndex(isSound) * hop, (levels.findLastIndex(isSound) + 1) * hop);
}

const lines = JSON.parse(readFileSync('corpus/src/lines.json', 'utf8')) as Record<
  string,
  { voice: string; text?: string; phones?: string }
>;
for (const [name, { voice, text, phones }] of Object.entries(lines)) {
  const path = `corpus/voices/${name}.wav`;
  execFileSync('flite', ['-voice', voice, ...(phones ? ['-p', phones] : ['-t', text ?? '']), '-o', path]);
  const [track] = withAudio(path, (stream) => readTracks(stream, [0])) as [Track];
  const speech = trim(track);
  const gain = SPEECH_LEVEL / rms(speech);
  writeFileSync(path, encodeWav([speech.map((sample) => sample * gain)], track.sampleRate));
}
