import { HotatoError } from '@hotato/base';
import type { Word } from '@hotato/core';
import type { Recogniser } from '@hotato/speech';
import type { Collector } from '../evidence/collector.js';
import type { Move } from '../moves.js';
import { ANSWER_WAIT_SEC } from '../patience.js';
import type { MoveRelay } from './channel.js';
import { awaitPhrase, describeReply, neverSaid, showAwaited } from './cue.js';
import { findPhraseEnd, type Phrase } from './find-cue.js';
import { joinWords, ReplyListener } from './listener.js';
import { awaitTool, neverCalled } from './tool-wait.js';

/** What the agent said, as the caller heard it. */
export interface Reply {
  /** Empty if the agent said nothing. */
  readonly text: string;
  readonly words: readonly Word[];
  /** Whether the call is over, so that the caller can say no more. */
  readonly hasHungUp: boolean;
  /** Whether it holds the phrase, however that is written: "4471" is in "four four seven one". */
  includes(phrase: string | RegExp): boolean;
}

export interface Senses {
  readonly recogniser: Recogniser;
  /** False if the recogniser would fail. A script that only speaks can do without it. */
  readonly canRecognise: boolean;
  readonly collector: Collector;
  /** Whether the agent's tool calls reach the caller. */
  readonly seesTools: boolean;
}

/** What a script does that takes the agent's words or deeds into account. */
export class Dialogue {
  readonly channel: MoveRelay;
  readonly listener: ReplyListener;
  /** What the agent said in place of a cue. It is for an error alone, since results hold no words of a call. */
  heardInstead: string | undefined;
  readonly #senses: Senses;
  readonly #awaitedCalls = new Map<string, number>();
  #hasHeardOut = false;
  /** The end of the last speech that `listen` gave. */
  #listenedUntilSec = -Infinity;

  constructor(channel: MoveRelay, senses: Senses) {
    this.channel = channel;
    this.listener = new ReplyListener(channel, senses.recogniser);
    this.#senses = senses;
  }

  async play(move: Move, when?: Phrase): Promise<void> {
    if (move.kind === 'say' || move.kind === 'hesitate' || move.kind === 'press') await this.hearOut();
    const aimed = move.kind === 'cutIn' && when !== undefined ? await this.#aim(move, when) : move;
    this.channel.left = this.channel.left.slice(1);
    await this.channel.play(aimed);
    this.#hasHeardOut = false;
  }

  async hearOut(): Promise<void> {
    if (this.#senses.canRecognise && !this.#hasHeardOut) await this.listener.hearOut();
  }

  async listen(patienceSec?: number): Promise<Reply> {
    const { channel, listener } = this;
    const listNew = (): typeof listener.reply => listener.reply.filter(({ end }) => end > this.#listenedUntilSec);
    if (this.#hasHeardOut && listNew().length === 0)
      await channel.play({
        kind: 'linger',
        untilSec: channel.progress.nowSec + (patienceSec ?? ANSWER_WAIT_SEC),
        isGuess: true,
      });
    if (!this.#hasHeardOut || listNew().length > 0) await listener.hearOut(patienceSec);
    const stretches = listNew();
    const words = await listener.recogniseAll(stretches);
    this.#hasHeardOut = true;
    this.#listenedUntilSec = stretches.at(-1)?.end ?? this.#listenedUntilSec;
    const includes = (phrase: Phrase): boolean => findPhraseEnd(words, phrase) !== undefined;
    return { text: joinWords(words), words, hasHungUp: channel.isOver, includes };
  }

  async waitForPhrase(phrase: Phrase, patienceSec?: number): Promise<void> {
    const atSec = await awaitPhrase(this, phrase, patienceSec);
    this.#hasHeardOut = false;
    if (atSec !== undefined)
      return this.channel.play({ kind: 'pause', seconds: Math.max(0, atSec - this.channel.progress.nowSec) });
    throw new HotatoError(
      'call_failed',
      `The agent was not heard to say ${showAwaited(phrase)}. ${await describeReply(this.listener)}\nIf it is only slow, raise "patience" in waitFor().`,
    );
  }

  async waitForTool(tool: string, patienceSec?: number): Promise<void> {
    const { collector, seesTools, canRecognise } = this.#senses;
    const times = (this.#awaitedCalls.get(tool) ?? 0) + 1;
    const called = await awaitTool(
      { channel: this.channel, listener: this.listener, collector },
      tool,
      times,
      patienceSec,
    );
    this.#hasHeardOut = false;
    if (!called) return void this.#awaitedCalls.set(tool, times);
    const heard = canRecognise ? await describeReply(this.listener) : '';
    const [atSec, blindSpots] = [this.channel.progress.nowSec, collector.listBlindSpots()];
    throw neverCalled({ tool, times, called, atSec, isWatched: seesTools, heard, blindSpots });
  }

  async #aim(move: Extract<Move, { kind: 'cutIn' }>, when: Phrase): Promise<Move> {
    const atSec = await awaitPhrase(this, when);
    if (atSec !== undefined) return { ...move, afterSec: 0, cue: { atSec, shown: showAwaited(when) } };
    this.heardInstead = await describeReply(this.listener);
    return { kind: 'giveUp', expect: move.expect, miss: neverSaid(when) };
  }
}
