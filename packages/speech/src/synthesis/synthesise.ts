import { HotatoError } from '@hotato/base';
import { joinClips, type Track } from '@hotato/core';
import { rms, SPEECH_LEVEL } from '@hotato/corpus';
import { cutTrack, findSound } from '../loudness.js';
import type { Flite, LineToSpeak } from './flite.js';
import { spellOut } from './spell-out.js';

const SAMPLE_RATE = 16_000;
/** About twenty minutes of speech. */
const MOST_CHARACTERS = 20_000;
/** flite's memory grows with the length of what it says at once. A part ends with a sentence, or else with a word. */
const PARTS = /.{1,300}(?:[.?!] |$)|.{1,300} |.{1,300}/g;
const SILENCE_BELOW_PEAK_DB = 35;

/** Speech at the level of the voice bank, which starts and ends with sound. `onStep` is called before each part. */
export function synthesise(flite: Flite, line: LineToSpeak, onStep: () => void): Track {
  if (line.text.length > MOST_CHARACTERS) {
    throw new HotatoError(
      'input_too_large',
      `A built-in voice speaks up to ${MOST_CHARACTERS} characters at once, and this text has ${line.text.length}. Split it up.`,
    );
  }
  const parts = (spellOut(line.text).match(PARTS) ?? []).map((text) => {
    onStep();
    return flite({ ...line, text });
  });
  const whole = { samples: joinClips(parts, 0), sampleRate: SAMPLE_RATE };
  const speech = cutTrack(whole, findSound(whole, SILENCE_BELOW_PEAK_DB) ?? { start: 0, end: 0 }).samples;
  const gain = SPEECH_LEVEL / rms(speech);
  return { samples: speech.map((sample) => sample * gain), sampleRate: SAMPLE_RATE };
}
