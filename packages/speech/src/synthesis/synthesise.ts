import type { Track } from '@hotato/core';
import { rms, SPEECH_LEVEL } from '@hotato/corpus';
import type { Flite, Line } from './flite.js';
import { spellOut } from './spell-out.js';

export function synthesise(flite: Flite, line: Line, onStep: () => void): Track {
  onStep();
  const text = spellOut(line.text);
  if (!/[a-z\d]/i.test(text)) return { samples: new Float32Array(), sampleRate: 16_000 };
  const { samples, sampleRate } = flite({ ...line, text });
  const gain = SPEECH_LEVEL / rms(samples);
  return { samples: samples.map((sample) => sample * gain), sampleRate };
}
