import { type Call, countLetters, LETTERS_PER_SEC, type Transcript } from '@hotato/core';
import { AS_GIVEN, findPlacements, layOut } from './placement.js';
import { isCompared, trimToSpeech } from './read.js';

/**
 * The call's own transcript, compared with its audio and timed by it. It has no times if they cannot be relied on,
 * and it never starts recognition.
 */
export function placeOnTheClock(call: Call): Transcript {
  const { transcript = [], recording, live } = call;
  if (!recording || transcript.length === 0) return transcript;
  const [placement, rival] = live ? [AS_GIVEN] : findPlacements(transcript, recording);
  const lines = isCompared(transcript) ? transcript : trimToSpeech(transcript, call);
  if (!placement || rival || placement.isSwapped)
    return lines.map((line) => ({ ...line, start: undefined, end: undefined, words: undefined }));
  return (isCompared(transcript) ? lines : layOut(lines, placement)).map((line) =>
    line.start === undefined || (line.end ?? line.start) > line.start
      ? line
      : { ...line, end: line.start + countLetters(line.text) / LETTERS_PER_SEC.usual },
  );
}
