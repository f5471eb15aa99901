import { sum } from '@hotato/base';
import {
  bridge,
  countLetters,
  indexAfter,
  LETTERS_PER_SEC,
  lengthOf,
  type Span,
  TURN_GAP_SEC,
  totalLength,
  within,
} from '@hotato/core';
import type { Draft, HeardChannel } from './channel.js';
import { doubted, EDGE_SEC, type Fate, HEARD, playUntil, unheard } from './passages.js';
import type { TimedToken, Token } from './tokens.js';
import { mayBeMisheard, placeAfter, placeBefore, splitAt } from './vouch.js';

/** A word that was both written and recognised. */
interface Matched {
  readonly written: Token;
  readonly heard: TimedToken;
}

/** What each side has between two words that they share. */
export interface Gap {
  readonly written: readonly Token[];
  readonly recognised: readonly TimedToken[];
  readonly before?: Matched;
  readonly after?: Matched;
}

/** The words of one line that lie in a gap, and the speech that may be theirs. */
interface Piece {
  readonly draft: Draft;
  readonly from: number;
  readonly until: number;
  /** The line's own words on either side. */
  readonly before?: TimedToken;
  readonly after?: TimedToken;
  readonly speech: readonly Span[];
  /** Set where several lines must share the speech, so that it cannot be set against one of them. */
  readonly isShared?: boolean;
}

/** More words than this that are not the written ones are speech of their own, and no slip. */
const MAX_SLIP_WORDS = 3;
/** A word that ends this near to the end of the speech is the last. */
const LAST_WORD_SEC = 0.25;
/** A voice takes longer than this over any word. */
const MIN_WORD_SEC = 0.12;
/** The digits of one number share its time. */
const MAX_DIGITS = 40;

/** Decides the fates of the written words in a gap, and gives the recognised ones that are no line's. */
export function settleGap(gap: Gap, drafts: readonly Draft[], channel: HeardChannel): readonly TimedToken[] {
  const { written, recognised, before, after } = gap;
  const isInLine = before !== undefined && before.written.line === after?.written.line;
  if (written.length === 0 && isInLine && recognised.every(({ text }) => text === '')) return recognised;

  const claimed = new Set(listPieces(gap, drafts, channel).flatMap((piece) => settlePiece(piece, recognised, channel)));
  if (before && !isInLine) doubtWordAtCut(before, drafts[before.written.line] as Draft, channel);
  return recognised.filter((token) => !claimed.has(token));
}

function listPieces(
  { written, recognised, before, after }: Gap,
  drafts: readonly Draft[],
  channel: HeardChannel,
): Piece[] {
  const speech = within(channel.speech, {
    start: before ? Math.min(findEarliestEnd(before.heard), recognised[0]?.start ?? Infinity) : 0,
    end: after?.heard.start ?? Infinity,
  });
  const toPiece = (line: number, own: readonly Span[]): Piece => {
    const [left, right] = [before, after].map((side) => (side?.written.line === line ? side : undefined));
    const draft = drafts[line] as Draft;
    const [from, until] = [left ? left.written.to + 1 : 0, right?.written.from ?? draft.words.length];
    return { draft, from, until, before: left?.heard, after: right?.heard, speech: own };
  };
  if (before && before.written.line === after?.written.line) return [toPiece(before.written.line, speech)];

  const turns = bridge(speech, TURN_GAP_SEC);
  const lines = [...new Set(written.map(({ line }) => line))];
  const [hasTail, hasHead] = [before, after].map((side) => side !== undefined && lines.includes(side.written.line));
  const wholes = lines.filter((line) => line !== before?.written.line && line !== after?.written.line);
  // The speech that only finishes the word before the gap, or starts the one after it, is no other line's.
  const loose = turns.filter(
    (turn) =>
      within(recognised, turn).length > 0 ||
      !(
        turn.start < (before?.heard.end ?? -Infinity) + EDGE_SEC ||
        turn.end > (after?.heard.start ?? Infinity) - EDGE_SEC
      ),
  );
  const sound = (own: readonly Span[]): Span[] => own.flatMap((turn) => within(speech, turn));

  const pieces: Piece[] = [];
  if (before && hasTail) {
    const stop = [before.heard, ...turns].find(({ end }) => channel.isStopped(end));
    const stopSec = stop && (turns.find(({ start, end }) => start < stop.end && end > stop.end)?.end ?? stop.end);
    const rest = within(speech, { start: 0, end: stopSec ?? Infinity });
    const offered = bridge(rest, TURN_GAP_SEC).slice(0, wholes.length > 0 || hasHead ? 1 : undefined);
    const piece = toPiece(before.written.line, []);
    pieces.push({ ...piece, speech: sound(takeEnough(offered, piece)) });
  }
  const free = loose.filter(
    (turn) => loose.length <= wholes.length || !((hasTail && turn === turns[0]) || (hasHead && turn === turns.at(-1))),
  );
  wholes.forEach((line, index) => {
    const isPaired = free.length === wholes.length;
    const own = isPaired ? free.slice(index, index + 1) : loose;
    pieces.push({ ...toPiece(line, []), speech: isPaired ? sound(own) : own, isShared: !isPaired });
  });
  if (after && hasHead) {
    const offered = turns.toReversed().slice(0, hasTail || wholes.length > 0 ? 1 : undefined);
    const piece = toPiece(after.written.line, []);
    pieces.push({ ...piece, speech: sound(takeEnough(offered, piece).reverse()) });
  }
  return pieces;
}

/** As many of the turns, from the first, as the piece's words need. The rest are other speech. */
function takeEnough(turns: readonly Span[], { draft, from, until }: Piece): Span[] {
  let neededSec = sum(draft.words.slice(from, until).map(countLetters)) / LETTERS_PER_SEC.brisk;
  return turns.filter((turn) => {
    const isNeeded = neededSec > 0;
    neededSec -= lengthOf(turn);
    return isNeeded;
  });
}

/** A recogniser's word may take in the time of the next, if it skips that one. */
const findEarliestEnd = ({ text, start, end }: TimedToken): number =>
  /\d/.test(text) ? end : Math.min(end, start + Math.max(MIN_WORD_SEC, countLetters(text) / LETTERS_PER_SEC.usual));

/** Gives the recognised tokens that the piece accounts for. */
function settlePiece(piece: Piece, recognised: readonly TimedToken[], channel: HeardChannel): readonly TimedToken[] {
  const { draft, from, until, before, after, speech, isShared } = piece;
  const words = draft.words.slice(from, until);
  const stretch = speech[0] && { start: speech[0].start, end: (speech.at(-1) as Span).end };
  const isInside = before !== undefined && after !== undefined;
  const own = isInside ? recognised : findTokensIn(recognised, isShared ? undefined : stretch);
  const settle = (fates: readonly Fate[]): void =>
    fates.forEach((fate, at) => {
      draft.fates[from + at] = fate;
      if (fate.heard !== 'no' && !isShared) draft.times[from + at] = stretch;
    });
  if (draft.line.role !== 'agent') {
    settle(words.map(() => HEARD));
    return isShared ? recognised : own;
  }

  const [first, last] = [own[0], own.at(-1)];
  const start = first ? placeBefore(first) : before ? placeAfter(before) : after && placeBefore(after);
  const end = last ? placeAfter(last) : start;
  const spokenSec = totalLength(speech);
  const hasRoom =
    (isInside || stretch) && sum(words.map(countLetters)) <= LETTERS_PER_SEC.brisk * (spokenSec + EDGE_SEC);
  const isCut = before !== undefined && !after && channel.isStopped(stretch?.end ?? before.end);
  if (hasRoom && !isCut && start && end && mayBeMisheard(words, channel, start, end)) {
    settle(words.map(() => HEARD));
    return own;
  }

  const fates = hasRoom ? words.map(() => doubted(isCut ? 'cut' : 'other')) : fitShortfall(words, piece, spokenSec);
  const isSlip = (before ?? after) && own.filter(({ startsWord }) => startsWord).length <= MAX_SLIP_WORDS;
  const soundsLike = (isInside || isSlip) && start && end ? splitAt(channel, start, end)[1].join(' ') : '';
  if (words.length === 0) {
    // Words that only the audio has are told with the word before them.
    draft.fates[from - 1] = { ...doubted('other'), soundsLike: `${draft.words[from - 1]}${soundsLike}` };
    return own;
  }
  const isTold = soundsLike !== '' && fates.some(({ heard }) => heard === 'maybe');
  settle(fates.map((fate) => (isTold && fate.heard === 'maybe' ? { ...fate, soundsLike } : fate)));
  return isTold ? own : [];
}

function findTokensIn(tokens: readonly TimedToken[], stretch: Span | undefined): readonly TimedToken[] {
  if (!stretch) return [];
  const near = tokens.slice(indexAfter(tokens, stretch.start), indexAfter(tokens, stretch.end) + MAX_DIGITS);
  return near.filter(({ start }) => start < stretch.end);
}

/** The fates of words that their speech is too short to hold. */
function fitShortfall(words: readonly string[], { before, after }: Piece, spokenSec: number): Fate[] {
  const possible = spokenSec < MIN_WORD_SEC ? 0 : LETTERS_PER_SEC.fastest * spokenSec;
  if (before && after) {
    const isMissing = words.length > MAX_SLIP_WORDS && spokenSec < EDGE_SEC;
    return words.map(() => (isMissing ? unheard('silent') : doubted('short')));
  }
  if (after) return playUntil(words.toReversed(), -1, possible, 'silent').reverse();
  if (before) return playUntil(words, -1, possible, 'cut');
  return playUntil(words, -1, possible, possible === 0 ? 'silent' : 'short');
}

/** A recogniser completes a word of which it heard only the start. */
function doubtWordAtCut({ written, heard }: Matched, { words, fates }: Draft, channel: HeardChannel): void {
  const rest = within(channel.speech, { start: heard.start, end: heard.end + TURN_GAP_SEC });
  const endSec = rest.at(-1)?.end ?? heard.end;
  if (endSec > heard.end + LAST_WORD_SEC) return;
  const hasRest = fates.slice(written.to + 1).some(({ cause }) => cause === 'cut');
  const isAtCut = hasRest
    ? channel.endsInMidSound(endSec) || !/[.!?]\W*$/.test(words[written.to] as string)
    : channel.endsInMidSound(endSec) && channel.isStopped(endSec);
  if (isAtCut) fates.fill(doubted('cut'), written.from, written.to + 1);
}
