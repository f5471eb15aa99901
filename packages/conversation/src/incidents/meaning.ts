import { type Meaning, type Segment, type Span, type Transcript, totalLength, within } from '@hotato/core';

/** English only. In another language, a sound is still judged by its length. */
const HUM =
  'm+h*m+|h+m+|mm+[ -]?h+m+|mm+ hm+|uh[ -]?huh|um[ -]?hum|aha|ah|oh|i see|right|got it|wow|no (?:problem|worries)';
const AGREEMENT = 'yeah|yes|yep|yup|ok|okay|sure|all right|alright|exactly|good|great|cool|fine|perfect|of course';
const ACKNOWLEDGEMENT = new RegExp(`(?:${HUM}|${AGREEMENT}) `, 'gy');
const HAS_AGREEMENT = new RegExp(`\\b(?:${AGREEMENT})\\b`);
const COMMAND = new RegExp(
  `^(?:(?:${AGREEMENT}|uh|um|hey|but|please|sorry) )*(stop|wait|hold on|hang on|hold up|excuse me|cancel|wrong|enough|actually|operator|representative|no(?= (?!problem|worries|way|thank))|nope) `,
);
/** More speech than this for each acknowledgement holds words that the transcript lacks. */
const ACKNOWLEDGEMENT_SEC = 0.8;
/** A line's time may be this far from its speech. */
const SLACK_SEC = 0.6;

const toPlain = (text: string): string =>
  `${
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}'-]+/gu)
      ?.join(' ') ?? ''
  } `;

/** What a text means if it is said over the agent in so much speech. */
export function readMeaning(text: string, spokenSec = 0, isRecognised = false): Meaning | undefined {
  const plain = toPlain(text);
  const sounds = plain.match(ACKNOWLEDGEMENT) ?? [];
  if (sounds.join('') === plain)
    return spokenSec > ACKNOWLEDGEMENT_SEC * sounds.length
      ? undefined
      : { expect: 'hold', words: sounds[0]?.trim() as string, isSure: !HAS_AGREEMENT.test(plain) };
  const words = COMMAND.exec(plain)?.[1];
  // A recogniser may make "no" of any grunt.
  return words === undefined
    ? undefined
    : { expect: 'yield', words, isSure: !(isRecognised && words.startsWith('no')) };
}

/** Gives what the caller meant by one of its turns, where the words show it. */
export function createMeanings(lines: Transcript, speech: readonly Span[]): (turn: Span) => Meaning | undefined {
  const pieces = lines.filter(({ role }) => role === 'caller').flatMap(toPieces);
  return (turn) => {
    const reaching = (slackSec: number): typeof pieces =>
      pieces.filter(({ start, end }) => start < turn.end + slackSec && end > turn.start - slackSec);
    const inside = reaching(0);
    const own = inside.length > 0 ? inside : reaching(SLACK_SEC).filter((piece) => within(speech, piece).length === 0);
    if (own.length === 0 || own.some(({ text }) => text === '')) return undefined;
    const text = own.map((piece) => piece.text).join(' ');
    const meaning = readMeaning(
      text,
      totalLength(within(speech, turn)),
      own.some((piece) => piece.isRecognised),
    );
    // The line's first word may belong to an earlier turn.
    const startsEarlier = within(speech, { start: own[0]?.start ?? 0, end: turn.start }).length > 0;
    return meaning?.expect === 'yield' && startsEarlier ? undefined : meaning;
  };
}

function toPieces({
  text,
  start,
  end,
  words,
  isRecognised,
}: Segment): (Span & Pick<Segment, 'text' | 'isRecognised'>)[] {
  if (words?.length) return words.map((word) => ({ ...word, isRecognised }));
  return start === undefined || end === undefined ? [] : [{ text: text.trim(), start, end, isRecognised }];
}
