import type { Entry } from './entry.js';
import { type SegmentDraft, UNKNOWN_SPEAKER } from './reading.js';

const PAUSE_SEC = 1;
const SENTENCE_END = /[.?!。？！]["'”’]?$/;

interface Settings {
  /** 1000 where times are in milliseconds. */
  readonly perSecond?: number;
  /** Replaces the speaker that the entry names. */
  readonly speaker?: string;
}

/** A word or an utterance, as recognisers write them. */
export function recognised(entry: Entry, { perSecond = 1, speaker }: Settings = {}): SegmentDraft {
  return {
    speaker: speaker ?? entry.get('speaker', 'speaker_id', 'channel').optionalText() ?? UNKNOWN_SPEAKER,
    text: entry.get('text', 'transcript', 'punctuated_word', 'word').text().trim(),
    start: entry.get('start').optionalNumber(perSecond),
    end: entry.get('end').optionalNumber(perSecond),
  };
}

/** Joins words into segments, which end with a sentence, a pause or a change of speaker. */
export function joinIntoSegments(words: readonly SegmentDraft[]): SegmentDraft[] {
  const segments: SegmentDraft[] = [];
  let previous: SegmentDraft | undefined;
  for (const word of words.filter(({ text }) => text !== '')) {
    const open = previous && continues(previous, word) ? segments.pop() : undefined;
    segments.push(open ? { ...open, text: `${open.text} ${word.text}`, end: word.end ?? open.end } : word);
    previous = word;
  }
  return segments;
}

function continues(previous: SegmentDraft, word: SegmentDraft): boolean {
  const pause = word.start === undefined || previous.end === undefined ? 0 : word.start - previous.end;
  return previous.speaker === word.speaker && pause < PAUSE_SEC && !SENTENCE_END.test(previous.text);
}

/** Tags that steer a voice: LiveKit's, Cartesia's and SSML's. They are in a log's text, and nobody hears them. */
const VOICE_TAG =
  /<\/?(?:expr|expression|emotion|sound|speed|volume|spell|flush|speak|break|prosody|emphasis|say-as|phoneme|voice|lang|mark|whisper)(?:\s[^<>]{0,500}|\/)?>/g;

export function removeVoiceTags(text: string): string {
  const words = text.replace(VOICE_TAG, (tag) => (tag.endsWith('/>') ? ' ' : ''));
  return words === text ? text : words.replace(/ {2,}/g, ' ');
}
