import { rounded } from '@hotato/base';
import type { Span, Track, Word } from '@hotato/core';
import type { Recogniser } from '@hotato/speech';
import type { Linger } from '../moves.js';
import { isShortReply, isToolRunning, PATIENCE } from '../patience.js';
import type { MoveRelay } from './channel.js';
import { findPhraseEnd, type Phrase, weighPhraseEnd } from './find-cue.js';
import { readReplyEnd } from './reply-end.js';

/** The ear misses a soft first or last sound. */
export const SOFT_EDGE_SEC = 0.2;
/** How often a script that waits looks at the call. */
const GLANCE_SEC = 0.2;
const LONGEST_WEIGHED_SEC = 20;

/** Follows the agent's words while the call goes on. They only guide the caller: no verdict rests on them. */
export class ReplyListener {
  readonly #channel: MoveRelay;
  readonly #recogniser: Recogniser;
  readonly #words = new Map<string, readonly Word[]>();
  readonly #located = new Map<string, number | undefined>();

  constructor(channel: MoveRelay, recogniser: Recogniser) {
    this.#channel = channel;
    this.#recogniser = recogniser;
  }

  /** The agent's speech since the caller's last turn began, but for the speech that this turn stopped. */
  get reply(): Span[] {
    const { turns, asked } = this.#channel.progress;
    if (!asked) return [...turns];
    return turns
      .filter(({ start, end }) => start > asked.start || end > asked.end + SOFT_EDGE_SEC)
      .map(({ start, end }) => ({ start: start > asked.start ? start : asked.end, end }));
  }

  /** On the call's clock. */
  async recognise({ start, end }: Span): Promise<readonly Word[]> {
    const key = `${start} ${end}`;
    const known = this.#words.get(key);
    if (known) return known;
    const from = Math.max(0, start - SOFT_EDGE_SEC);
    const heard = await this.#recogniser.recognise(this.#read({ start, end }));
    const words = heard.words.map((word) => ({
      ...word,
      start: rounded(from + word.start),
      end: rounded(from + word.end),
    }));
    this.#words.set(key, words);
    return words;
  }

  async recogniseAll(stretches: readonly Span[]): Promise<Word[]> {
    const words: Word[] = [];
    for (const stretch of stretches) words.push(...(await this.recognise(stretch)));
    return words;
  }

  /** When the phrase is over, if that stretch holds it. */
  async locate(stretch: Span, phrase: Phrase): Promise<number | undefined> {
    const key = `${stretch.start} ${stretch.end} ${phrase}`;
    if (this.#located.has(key)) return this.#located.get(key);
    const [words, { weigh }] = [await this.recognise(stretch), this.#recogniser];
    let atSec = findPhraseEnd(words, phrase);
    if (weigh && typeof phrase === 'string' && stretch.end - stretch.start <= LONGEST_WEIGHED_SEC)
      atSec ??= await weighPhraseEnd(words, phrase, (readings) => weigh(this.#read(stretch), readings));
    this.#located.set(key, atSec);
    return atSec;
  }

  #read({ start, end }: Span): Track {
    return this.#channel.readAgent({ start: start - SOFT_EDGE_SEC, end: end + SOFT_EDGE_SEC });
  }

  glance(): Promise<void> {
    return this.#channel.play({ kind: 'pause', seconds: GLANCE_SEC });
  }

  /** For how long the agent has neither spoken nor been known to work, counting from `sinceSec` at the earliest. */
  measureIdle(sinceSec: number): number {
    const { nowSec, turns, reportedSpans } = this.#channel.progress;
    if (isToolRunning(reportedSpans, nowSec)) return 0;
    const ends = reportedSpans.map(({ type, end = 0 }) => (type === 'tool_call' ? end : 0));
    return nowSec - ends.reduce((latest, end) => Math.max(latest, end), Math.max(sinceSec, turns.at(-1)?.end ?? 0));
  }

  /** Waits for the end of the reply, through the silence of any work. `patienceSec` is a silence that surely ends it. */
  async hearOut(patienceSec?: number): Promise<void> {
    const channel = this.#channel;
    const left = { guesses: PATIENCE.guesses as number, holds: PATIENCE.holds as number };
    do {
      await channel.play({ kind: 'listen' });
      const linger = await this.#chooseLinger(patienceSec);
      if (!linger || left[linger.isGuess ? 'guesses' : 'holds']-- === 0) return;
      await channel.play({ kind: 'linger', ...linger });
    } while (channel.progress.isSpeaking);
  }

  async #chooseLinger(patienceSec: number | undefined): Promise<Linger | undefined> {
    const { nowSec, asked, reportedSpans } = this.#channel.progress;
    const last = this.reply.at(-1);
    if (this.#channel.isOver) return undefined;
    if (patienceSec !== undefined) return last && { untilSec: last.end + patienceSec, isGuess: false };
    const ending = last && readReplyEnd(joinWords(await this.recognise(last)));
    // A tool may itself be waiting for the caller's answer.
    if (ending === 'over') return undefined;
    if (ending === 'holding') return { untilSec: (last as Span).end + PATIENCE.holdingSec, isGuess: false };
    if (isToolRunning(reportedSpans, nowSec)) return { untilSec: nowSec, isGuess: false };
    const guessSec = asked && last && isShortReply(last) ? PATIENCE.shortReplySec : PATIENCE.statementSec;
    return last && { untilSec: last.end + guessSec, isGuess: true };
  }
}

export const joinWords = (words: readonly Word[]): string => words.map(({ text }) => text).join(' ');
