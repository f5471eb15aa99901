import type { Segment, Span, Transcript, Word } from '@hotato/core';
import { type Gap, settleGap } from './gaps.js';
import { matchTokens, type TokenPair } from './match.js';
import { type Fate, HEARD, splitWords, spreadWords } from './passages.js';
import { listTimedTokens, listTimedWords, listTokens, type TimedToken, type Token } from './tokens.js';
import type { RecognisedSpeech } from './vouch.js';

/** A reported line, as the audio shows it word by word. */
export interface Draft {
  readonly turn: number;
  readonly line: Segment;
  readonly words: readonly string[];
  readonly fates: Fate[];
  readonly times: (Span | undefined)[];
}

/** What one channel holds, beside its words. */
export interface HeardChannel extends RecognisedSpeech {
  readonly speech: readonly Span[];
  /** Whether the speech that ends at this time was stopped by the caller, or by the end of the call. */
  readonly isStopped: (endSec: number) => boolean;
  readonly endsInMidSound: (endSec: number) => boolean;
}

export function startDraft(line: Segment, turn: number): Draft {
  const words = splitWords(line.text);
  return { turn, line, words, fates: words.map(() => HEARD), times: words.map(() => undefined) };
}

/** Fills in the drafts from one channel's speech, and gives the speech that none of them accounts for. */
export function alignChannel(drafts: readonly Draft[], channel: HeardChannel): Transcript {
  const written = drafts.flatMap(({ words }, line) => listTokens(words, line));
  const recognised = channel.segments.flatMap(listTimedTokens);
  const dueSec = drafts.map(({ line }) => line.start);
  const pairs = matchTokens({ written, recognised, dueSec });

  for (const [row, column] of pairs) {
    const [{ line, from, to }, { start, end }] = [written[row] as Token, recognised[column] as TimedToken];
    const { times } = drafts[line] as Draft;
    times.fill({ start: Math.min(start, times[from]?.start ?? start), end }, from, to + 1);
  }
  const bounds: TokenPair[] = [[-1, -1], ...pairs, [written.length, recognised.length]];
  const unreported = bounds.slice(1).flatMap(([row, column], index) => {
    const [lastRow, lastColumn] = bounds[index] as TokenPair;
    const gap: Gap = {
      written: written.slice(lastRow + 1, row),
      recognised: recognised.slice(lastColumn + 1, column),
      before:
        index > 0 ? { written: written[lastRow] as Token, heard: recognised[lastColumn] as TimedToken } : undefined,
      after:
        index < pairs.length ? { written: written[row] as Token, heard: recognised[column] as TimedToken } : undefined,
    };
    return settleGap(gap, drafts, channel);
  });
  return toSegments(unreported, channel.segments);
}

function toSegments(tokens: readonly TimedToken[], segments: Transcript): Segment[] {
  const runs: { line: number; from: number; to: number }[] = [];
  for (const { line, from, to } of tokens) {
    const last = runs.at(-1);
    if (last?.line === line && from <= last.to + 1) last.to = Math.max(last.to, to);
    else runs.push({ line, from, to });
  }
  return runs.map(({ line, from, to }) => {
    const segment = segments[line] as Segment;
    const all = listTimedWords(segment);
    const words = all.slice(from, to + 1);
    if (words.length === all.length) return segment;
    const text = words.map((word) => word.text).join(' ');
    return { ...segment, text, words, start: words[0]?.start, end: words.at(-1)?.end };
  });
}

/** A time for every word, if any has one. Words that were never played take no time. */
export function timeDraftWords({ words, times }: Draft): Word[] | undefined {
  const first = times.find(Boolean);
  if (!first) return undefined;
  let last: Span = { start: first.start, end: first.start };
  const starts = words.flatMap((_, at) => (at > 0 && times[at] === times[at - 1] ? [] : at));
  return starts.flatMap((from, index) => {
    last = times[from] ?? { start: last.end, end: last.end };
    return spreadWords(words.slice(from, starts[index + 1]), last);
  });
}
