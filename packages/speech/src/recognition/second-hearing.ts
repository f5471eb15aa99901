import type { Track } from '@hotato/core';
import { type Decoding, decode } from './decode.js';
import type { Model } from './model.js';
import { toWords } from './words.js';

/** Words with a lower mean log-confidence than this are heard again. */
const UNSURE = -0.4;
/** The share of each sample that is taken from the next, at 8 kHz. It lifts all that is above about 450 Hz. */
const EMPHASIS = 0.7;

/** A muffled line is the usual cause of doubt, so an unsure clip is heard again with more treble, and the surer reading is kept. */
export async function decodeWithCare(model: Model, clip: Track): Promise<Decoding> {
  const rate = ({ tokens }: Decoding): number => {
    const words = toWords(model.tokeniser, tokens);
    return words.reduce((sum, { confidence = 1 }) => sum + Math.log(confidence), 0) / words.length;
  };
  const first = await decode(model, clip);
  // With no words the rate is NaN, so a sound with none is not heard again, and such a reading never wins.
  if (!(rate(first) < UNSURE)) return first;
  const second = await decode(model, brighten(clip));
  return !second.hasLooped && rate(second) > rate(first) ? second : first;
}

function brighten({ samples, sampleRate }: Track): Track {
  const share = EMPHASIS ** (8000 / sampleRate);
  const gain = (1 - EMPHASIS) / (1 - share);
  return { samples: samples.map((sample, at) => gain * (sample - share * (samples[at - 1] ?? 0))), sampleRate };
}
