import { clipped } from '@hotato/base';
import { maskTranscript, showPhrase } from '@hotato/conversation';
import type { Span } from '@hotato/core';
import type { Miss } from '../moves.js';
import { ANSWER_WAIT_SEC } from '../patience.js';
import type { MoveRelay } from './channel.js';
import type { Phrase } from './find-cue.js';
import { joinWords, type ReplyListener, SOFT_EDGE_SEC } from './listener.js';

/** Speech that is still arriving is recognised again each time it has grown by this much. */
const GROWTH_SEC = 0.4;
/** How far back it is then read: this much, and as long again as the phrase may take to say. */
const CONTEXT_SEC = 2.5;
const SEC_PER_CHARACTER = 0.1;
const SEC_PER_DIGIT = 0.5;
const PATTERN_SEC = 4;
const MAX_SHOWN_CHARACTERS = 400;

/** Waits for the reply to hold the phrase, and gives the time at which it is over. That may be still to come. */
export async function awaitPhrase(
  { channel, listener }: { readonly channel: MoveRelay; readonly listener: ReplyListener },
  phrase: Phrase,
  patienceSec: number = ANSWER_WAIT_SEC,
): Promise<number | undefined> {
  const sinceSec = channel.progress.nowSec;
  const reachSec = CONTEXT_SEC + estimateLength(phrase);
  for (let readSec = 0; ; await listener.glance()) {
    const { isSpeaking, nowSec } = channel.progress;
    const reply = listener.reply;
    const open = isSpeaking ? reply.pop() : undefined;
    const endSec = channel.knownUntilSec - SOFT_EDGE_SEC;
    // What was read ahead may have been cleared since.
    readSec = Math.min(readSec, endSec);
    const isDue = open && endSec - readSec >= GROWTH_SEC && readSec - nowSec < CONTEXT_SEC;
    const fresh: Span[] = isDue ? [{ start: Math.max(open.start, readSec - reachSec), end: endSec }] : [];
    if (isDue) readSec = endSec;
    for (const stretch of [...reply, ...fresh]) {
      const atSec = await listener.locate(stretch, phrase);
      // A word at the very edge of what has arrived may be only the start of another.
      if (atSec !== undefined && (stretch !== fresh[0] || atSec <= endSec)) return atSec;
    }
    if (channel.isOver || listener.measureIdle(sinceSec) >= patienceSec) return undefined;
  }
}

function estimateLength(phrase: Phrase): number {
  if (typeof phrase !== 'string') return PATTERN_SEC;
  return phrase.length * SEC_PER_CHARACTER + (phrase.match(/\d/g)?.length ?? 0) * SEC_PER_DIGIT;
}

const mask = (text: string): string => maskTranscript([{ speaker: 'agent', role: 'agent', text }])[0]?.text ?? '';

export const showAwaited = (phrase: Phrase): string =>
  typeof phrase === 'string' ? `"${mask(phrase)}"` : showPhrase({ regex: phrase.source });

/** For an error that is thrown, and so reaches only whoever runs the test. */
export async function describeReply(listener: ReplyListener): Promise<string> {
  const text = mask(joinWords(await listener.recogniseAll(listener.reply)));
  return text === '' ? 'It said nothing.' : `The caller heard: "${clipped(text, MAX_SHOWN_CHARACTERS)}"`;
}

export const neverSaid = (phrase: Phrase): Miss => ({
  reason: `The agent was not heard to say ${showAwaited(phrase)}, so the caller never cut in.`,
  nextStep: 'If it did say so, wait for other words, since names and lone short words are often misheard.',
});
