import { sum } from '@hotato/base';
import { countLetters, type Segment, type Span, type Transcript, totalLength } from '@hotato/core';
import { readMeaning } from './meaning.js';

/** A line of the agent's, and where to hear it. */
export interface AgentLine extends Segment {
  readonly span: Span;
}

/** What the agent says between two turns of the caller's. */
export interface TranscribedReply {
  readonly lines: AgentLine[];
  /** What the caller said before it. */
  readonly prompt: readonly Segment[];
}

export const ESTIMATED = 'The transcript does not say when, so the time is an estimate.';

export function listReplies(transcript: Transcript, speech: readonly Span[]): TranscribedReply[] {
  const locate = createLocator(transcript, speech);
  const replies: TranscribedReply[] = [];
  let prompt: Segment[] = [];
  for (const line of transcript) {
    if (line.role !== 'agent') prompt.push(line);
    else if (line.text.trim() !== '') {
      const last = replies.at(-1);
      const goesOn = last && prompt.every((aside) => isBackchannel(aside, last));
      if (goesOn) last.lines.push({ ...line, span: locate(line) });
      else replies.push({ lines: [{ ...line, span: locate(line) }], prompt });
      prompt = [];
    }
  }
  return replies;
}

const isBackchannel = ({ text, start = Infinity }: Segment, { lines }: TranscribedReply): boolean =>
  start < (lines.at(-1)?.end ?? -Infinity) && readMeaning(text)?.expect === 'hold';

/** A line with no time lies as far into the agent's speech as it does into its words. They are asked for in order. */
function createLocator(transcript: Transcript, speech: readonly Span[]): (line: Segment) => Span {
  const letters = sum(transcript.map(({ role, text }) => (role === 'agent' ? countLetters(text) : 0)));
  const secPerLetter = totalLength(speech) / (letters || 1);
  let [index, passedSec, spokenSec] = [0, 0, 0];
  const findTime = (): number => {
    for (; index < speech.length - 1; index++) {
      const { start, end } = speech[index] as Span;
      if (passedSec + end - start > spokenSec) break;
      passedSec += end - start;
    }
    return Math.round(100 * ((speech[index]?.start ?? 0) + spokenSec - passedSec)) / 100;
  };
  return ({ text, start, end }) => {
    const from = findTime();
    spokenSec += secPerLetter * countLetters(text);
    return start === undefined || end === undefined
      ? { start: from, end: findTime() }
      : { start: Math.max(0, start), end };
  };
}
