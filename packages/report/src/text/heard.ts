import { clipped, counted, indent, oneLine, seconds } from '@hotato/base';
import { type AssertionResult, maskTranscript, readHeard } from '@hotato/conversation';
import type { Call } from '@hotato/core';

const MAX_LINES = 8;
const MAX_LENGTH = 300;

/** The lines that an assertion read, masked. They are the call's own words, so they go in no file that is shared. */
export function quoteHeard(call: Call, { turns, at }: AssertionResult): string | undefined {
  const heard = turns && readHeard(call);
  if (!heard || 'missing' in heard) return undefined;
  const masked = maskTranscript(heard.transcript);
  const lines = turns.flatMap((turn) => masked[turn] ?? []).filter(({ text, isRecognised }) => text || isRecognised);
  if (lines.length === 0) return 'Heard: nothing.';
  const deciding = lines.findIndex(({ start }) => at !== undefined && start === at);
  const first = Math.max(0, Math.min(deciding - 1, lines.length - MAX_LINES));
  const shown = lines.slice(first, first + MAX_LINES).map(({ start, text }) => {
    const when = start === undefined ? '' : `${seconds(start).padStart(8)}  `;
    return when + (clipped(oneLine(text), MAX_LENGTH) || '(speech in which no word was recognised)');
  });
  const rest = lines.length > shown.length ? [`… and ${counted(lines.length - shown.length, 'more line')}`] : [];
  const title = lines.some(({ isRecognised }) => isRecognised) ? 'Heard, as it was recognised:' : 'Heard:';
  return `${title}\n${indent([...shown, ...rest].join('\n'))}`;
}
