import { type Recording, type Role, type Segment, type Span, totalLength, type Word, within } from '@hotato/core';
import type { Recognition } from './engine.js';
import { shiftWords } from './engine.js';
import type { SpeechWindow } from './utterances.js';

/** This much speech with no word in it is more than a breath or a drawn-out sound. */
const UNHEARD_SEC = 1.5;

/** An utterance's segment, and an empty one for each long part of it in which no word was found. */
export function toSegments({ speech }: Recording, side: Role, utterance: SpeechWindow, heard: Recognition): Segment[] {
  const { spans } = speech[side];
  const role = speech.isOneMix ? null : side;
  const about = { speaker: role ?? 'unknown', role, isRecognised: true };
  const words = shiftWords(heard.words, utterance.window.start, utterance.speech);
  const whole = {
    ...about,
    text: heard.text,
    ...utterance.speech,
    words: words.map((word) => withoutSilence(word, spans)),
  };
  if (words.length === 0) return [whole];

  const unheard = [utterance.speech.start, ...words.map(({ end }) => end)]
    .map((start, at) => ({ start, end: words[at]?.start ?? utterance.speech.end }))
    .filter((gap) => totalLength(within(spans, gap)) >= UNHEARD_SEC);
  return [whole, ...unheard.map((gap) => ({ ...about, text: '', ...gap, words: [] }))];
}

/** A recogniser often counts a pause as part of the word before or after it. */
function withoutSilence(word: Word, spans: readonly Span[]): Word {
  const sounds = within(spans, word);
  return { ...word, start: sounds[0]?.start ?? word.start, end: sounds.at(-1)?.end ?? word.end };
}
