import { joinClips, type Track, type Word } from '@hotato/core';
import type { Recognition } from './engine.js';
import { MARGIN_SEC } from './recognition/framing.js';
import { shiftWords } from './shift-words.js';

/** The built-in recogniser errs far more in a short clip than in one of about this length. */
const JOINED_SEC = 10;
/** A word's time runs on through the silence after it, so only its beginning says where it is. */
const INTO_WORD_SEC = 0.15;
const SHORTEST_WORD_SEC = 0.15;
const NUMBER =
  /\d|\b(zero|oh|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|first|second|third|\w{3,}th)\b/i;

const measure = ({ samples, sampleRate }: Track): number => samples.length / sampleRate;

/** Runs of a party's utterances, each short enough to be heard as one clip. */
export function* groupTracks(tracks: Iterable<Track>): Generator<Track[], void> {
  let [group, lengthSec]: [Track[], number] = [[], 0];
  for (const track of tracks) {
    if (group.length > 0 && lengthSec + measure(track) > JOINED_SEC) {
      yield group;
      [group, lengthSec] = [[], 0];
    }
    group.push(track);
    lengthSec += measure(track);
  }
  if (group.length > 0) yield group;
}

/**
 * Hears the utterances as one clip, and gives each its own words. One that got none is heard again alone. So is a second
 * one with a number, since the model may repeat the first rather than hear that it has changed.
 */
export function* hearTogether(tracks: readonly Track[]): Generator<Track, Recognition[], Recognition> {
  const [first] = tracks as [Track];
  if (tracks.length === 1) return [yield first];
  const clips = tracks.map(({ samples }) => samples);
  const { words } = yield { samples: joinClips(clips, 0), sampleRate: first.sampleRate };
  const recognitions: Recognition[] = [];
  let [start, hadNumber] = [0, false];
  for (const track of tracks) {
    const [from, to] = [start, start + measure(track)];
    const isOwn = (word: Word): boolean => {
      const time = Math.min(word.start + INTO_WORD_SEC, (word.start + word.end) / 2);
      return time >= from && time < to;
    };
    const own = shiftWords(words.filter(isOwn), -from, { start: 0, end: measure(track) });
    const text = own.map((word) => word.text).join(' ');
    const isUnsure =
      own.length === 0 ? to - from >= SHORTEST_WORD_SEC + 2 * MARGIN_SEC : hadNumber && NUMBER.test(text);
    recognitions.push(isUnsure ? yield track : { text, words: own });
    [start, hadNumber] = [to, hadNumber || NUMBER.test(text)];
  }
  return recognitions;
}
