import type { Segment, Transcript } from '@hotato/core';
import { DETECTORS, findPersonalData, findSuspects, type Match, mask, redact } from '../text/index.js';
import { isAcknowledgement, readOn } from './read-on.js';
import { mentionAt, spaced, type Utterance, utterancesOf } from './speech.js';

export interface MaskedSegment extends Segment {
  /** Whether a `pii` assertion would report some of it. More than that is masked. */
  readonly holdsPersonalData: boolean;
}

/** The transcript as it may be shown. A number or an address that runs over several segments is masked in each. */
export function maskTranscript(transcript: Transcript): MaskedSegment[] {
  const all = utterancesOf(transcript);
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

  return transcript.map((segment, turn) => ({
    ...segment,
    speaker: redact(segment.speaker),
    text: mask(texts[turn] as string, hidden[turn] ?? []),
    holdsPersonalData: reported.has(turn),
  }));
}
