import type { Track, Word } from '@hotato/core';
import type { Recognition } from './engine.js';
import { shiftWords } from './engine.js';
import { PADDING_SEC } from './recognition/framing.js';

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
  const { clip, offsets } = overlapMargins(tracks);
  const { words } = yield clip;
  const findOwner = ({ start, end }: Word): number => {
    const time = Math.min(start + INTO_WORD_SEC, (start + end) / 2);
    return Math.max(
      0,
      offsets.findLastIndex((offset) => offset + PADDING_SEC / 2 <= time),
    );
  };
  const recognitions: Recognition[] = [];
  let hadNumber = false;
  for (const [at, track] of tracks.entries()) {
    const lengthSec = measure(track);
    const own = shiftWords(
      words.filter((word) => findOwner(word) === at),
      -(offsets[at] as number),
      { start: 0, end: lengthSec },
    );
    const text = own.map((word) => word.text).join(' ');
    const isUnsure =
      own.length === 0 ? lengthSec >= SHORTEST_WORD_SEC + 2 * PADDING_SEC : hadNumber && NUMBER.test(text);
    recognitions.push(isUnsure ? yield track : { text, words: own });
    hadNumber ||= NUMBER.test(text);
  }
  return recognitions;
}

/** Each track's margin of silence is shared with the next, since silence takes as long to recognise as speech. */
function overlapMargins(tracks: readonly Track[]): { readonly clip: Track; readonly offsets: readonly number[] } {
  const { sampleRate } = tracks[0] as Track;
  const starts: number[] = [];
  let length = 0;
  for (const { samples } of tracks) {
    const start = Math.max(0, length - Math.round(PADDING_SEC * sampleRate));
    starts.push(start);
    length = Math.max(length, start + samples.length);
  }
  const joined = new Float32Array(length);
  for (const [at, { samples }] of tracks.entries()) {
    const part = joined.subarray(starts[at]);
    for (let index = 0; index < samples.length; index++)
      part[index] = (part[index] as number) + (samples[index] as number);
  }
  return { clip: { samples: joined, sampleRate }, offsets: starts.map((start) => start / sampleRate) };
}
