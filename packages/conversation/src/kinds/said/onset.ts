import type { Span } from '@hotato/core';
import { listWords, type PlacedWord, toRange } from '../../queries/mentions/lines.js';
import type { Occurrence } from '../../queries/mentions/search.js';
import type { UtterancePart } from '../../queries/speech.js';

/** How far off the start of a word may be, where recognition gave it. */
export const WORD_SLACK_SEC = 0.12;

/**
 * The earliest and the latest time at which it may begin. `parts` are all of the speaker's. Where it `isElastic`, a
 * shorter match may begin at any of its words in the same segment.
 */
export function findOnset(
  { utterance, match, uncertainty }: Occurrence,
  parts: readonly UtterancePart[],
  isElastic: boolean,
): Span {
  const words = listWords(utterance);
  const { from, to } = toRange(words, match);
  const first = words[from] as PlacedWord;
  const { segment, turn } = first.part;
  const whole = {
    start: segment.start ?? 0,
    end: segment.end ?? parts.find((part) => part.turn > turn)?.segment.start ?? Infinity,
  };

  const time = ({ timed, start }: PlacedWord): Span => {
    const isOpening = start === first.part.offset;
    if (!timed) return isOpening && segment.start !== undefined ? { ...whole, end: whole.start } : whole;
    const slack = !isOpening && (segment.isRecognised || segment.passages) ? WORD_SLACK_SEC : 0;
    return { start: timed.start - slack, end: timed.start + slack };
  };
  // Speech with no words, or with none to go by, may hold it anywhere.
  if (uncertainty === 'blank' || uncertainty === 'lost') return whole;
  const last = isElastic ? words.findLast(({ part }, at) => at <= to && part === first.part) : first;
  return { start: time(first).start, end: uncertainty && isElastic ? whole.end : time(last ?? first).end };
}
