import type { Passage, Segment, Transcript } from '@hotato/core';
import { toReported } from '../heard/passages.js';
import { DETECTORS, findPersonalData, findSuspects, type Match, mask, redact } from '../text/index.js';
import { isAcknowledgement, readOn } from './read-on.js';
import { joinUtterances, mentionAt, spaced, type Utterance } from './speech.js';

export interface MaskedSegment extends Segment {
  /** Set where some of the line was not surely heard. */
  readonly passages?: readonly Pick<Passage, 'text' | 'heard' | 'cause'>[];
  /** Whether a `pii` assertion would report some of it. More than that is masked. */
  readonly holdsPersonalData: boolean;
}

/** The transcript as it may be shown. A number or an address that runs over several segments is masked in each. */
export function maskTranscript(transcript: Transcript): MaskedSegment[] {
  const heard = findHidden(transcript);
  // What was played of a number that was cut short may not look like one.
  const written = transcript.some(isTrimmed) ? findHidden(transcript.map(toReported)) : heard;
  return transcript.map((segment, turn) => {
    const passages = isTrimmed(segment) ? maskPassages(segment, written.hidden[turn] ?? []) : undefined;
    return {
      ...segment,
      speaker: redact(segment.speaker),
      text: mask(spaced(segment.text), heard.hidden[turn] ?? []),
      words: undefined,
      passages,
      holdsPersonalData: heard.reported.has(turn) || written.reported.has(turn),
    };
  });
}

const isTrimmed = ({ passages = [] }: Segment): boolean => passages.some(({ heard }) => heard !== 'yes');

function maskPassages(segment: Segment, hidden: readonly Match[]): MaskedSegment['passages'] {
  const whole = spaced(toReported(segment).text);
  let [from, upToHere] = [0, ''];
  return segment.passages?.map(({ text, heard, cause }) => {
    upToHere += text;
    const [start, end] = [from, spaced(`${upToHere}.`).length - 1];
    from = end;
    const own = hidden
      .filter((match) => match.end > start && match.start < end)
      .map((match) => ({ start: Math.max(0, match.start - start), end: match.end - start }));
    return { text: mask(whole.slice(start, end), own), heard, cause };
  });
}

/** What to hide in each segment, and the turns that a `pii` assertion would report. */
function findHidden(transcript: Transcript): { hidden: Match[][]; reported: Set<number> } {
  const all = joinUtterances(transcript);
  const texts = transcript.map(({ text }) => spaced(text));
  const hidden = transcript.map((): Match[] => []);
  const reported = new Set<number>();

  /** Gives the turns that the match reaches. */
  const hide = (utterance: Utterance, { start, end }: Match): number[] => {
    const turns: number[] = [];
    for (let at = start; at < end; ) {
      const { turn, offset } = mentionAt(utterance, at);
      const { length } = texts[turn] as string;
      if (at < offset + length) {
        hidden[turn]?.push({ start: at - offset, end: Math.min(end - offset, length) });
        turns.push(turn);
      }
      at = offset + length + 1;
    }
    return turns;
  };

  for (const reading of readOn(all, all, isAcknowledgement)) {
    for (const match of findPersonalData(reading.text, DETECTORS, reading.prompt))
      for (const turn of hide(reading, match)) reported.add(turn);
  }
  // The listener may also repeat each group, or ask for the next.
  for (const reading of [...all, ...readOn(all, all, () => true)])
    for (const match of findSuspects(reading.text)) hide(reading, match);

  return { hidden, reported };
}
