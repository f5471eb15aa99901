// The SDK's Twilio transport asks the model for 8 kHz mu-law, in both directions.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import wavefile from 'wavefile';

const { WaveFile } = wavefile;
const { resolve } = createRequire(import.meta.url);

const SAMPLE_RATE = 8000;
export const BYTES_PER_MS = SAMPLE_RATE / 1000;

/** Spoken in turn. They last 7.4, 1.3 and 7.1 seconds. */
export const REPLIES = ['agent-hours', 'agent-reply', 'agent-order'].map(loadClip);

function loadClip(name) {
  const clip = new WaveFile(readFileSync(resolve(`hotato/corpus/voices/${name}.wav`)));
  clip.toSampleRate(SAMPLE_RATE);
  clip.toMuLaw();
  return Buffer.from(clip.data.samples);
}

/** The RMS level, in dBFS. */
export function levelOf(mulaw) {
  const sound = new WaveFile();
  sound.fromScratch(1, SAMPLE_RATE, '8m', mulaw);
  sound.fromMuLaw();
  const samples = sound.getSamples();
  const power = samples.reduce((sum, sample) => sum + (sample / 32768) ** 2, 0) / samples.length;
  return 10 * Math.log10(power);
}
