import { rounded, sum } from '@hotato/base';
import {
  bridge,
  countLetters,
  LETTERS_PER_SEC,
  lengthOf,
  pickEvenly,
  type Recording,
  ROLES,
  type Role,
  type Segment,
  type Span,
  spanFrom,
  type Transcript,
  TURN_GAP_SEC,
  totalLength,
  within,
} from '@hotato/core';

/** How a transcript lies on a recording. */
export interface Placement {
  /** Added to the transcript's times. */
  readonly offsetSec: number;
  readonly isSwapped: boolean;
  /** Whether a line's one time is when it ended, as in a log that is written after each turn. */
  readonly marksEnds: boolean;
}

interface Fit extends Placement {
  readonly score: number;
  /** How many lines start where their party's speech does. */
  readonly onsets: number;
}

type ByRole = Readonly<Record<Role, readonly Span[]>>;

export const AS_GIVEN: Placement = { offsetSec: 0, isSwapped: false, marksEnds: false };
const ONSET = { slackSec: 0.5, worthSec: 1 };
const SEARCH = { stepSec: 0.25, samples: 30, offsets: 12 };
/** Placements are rivals while one scores no more than this above the other. */
const RIVAL = { share: 0.1, sec: 0.5, most: 4 };
/** One line can be laid on any speech. It takes this many that agree to overrule the transcript's own times. */
const MIN_ONSETS = 2;
/** A short, soft word may show no pitch, and be taken for noise. */
const SOFT_WORD_SEC = 0.5;

export const otherRole = (role: Role): Role => (role === 'agent' ? 'caller' : 'agent');

/** The party that the transcript calls `role`. */
export const findParty = ({ speech }: Recording, role: Role, isSwapped: boolean): Recording['speech'][Role] =>
  speech[speech.isOneMix ? 'agent' : isSwapped ? otherRole(role) : role];

/** When that party speaks. A tone or a hiss holds no words. */
export function findPartySpeech(recording: Recording, role: Role, isSwapped: boolean): readonly Span[] {
  const { spans, others } = findParty(recording, role, isSwapped);
  const mayBeAWord = (sound: (typeof others)[number]): boolean =>
    sound.kind === 'noise' && lengthOf(sound) < SOFT_WORD_SEC;
  const voiced = spans.filter((span) => totalLength(within(others, span)) < lengthOf(span));
  return [...voiced, ...others.filter(mayBeAWord)].sort((one, other) => one.start - other.start);
}

/** The transcript with its times on the recording's clock. */
export function layOut(transcript: Transcript, { offsetSec, marksEnds }: Placement): Transcript {
  const shift = (time: number | undefined): number | undefined =>
    time === undefined ? time : rounded(time + offsetSec);
  const latest = new Map<string, number>();
  return transcript.map((line) => {
    const [start, end] = [shift(line.start), shift(line.end)];
    if (!marksEnds || start === undefined) return { ...line, start, end };
    const letters = countLetters(line.text);
    const earliest = latest.get(line.speaker) ?? Math.min(0, start - letters / LETTERS_PER_SEC.usual);
    const from = Math.max(earliest, start - letters / LETTERS_PER_SEC.slow);
    latest.set(line.speaker, start);
    return { ...line, start: rounded(Math.min(from, start)), end: start };
  });
}

/** Every placement that the speech leaves open. There is one, unless the transcript fits nowhere well or in several places. */
export function findPlacements(transcript: Transcript, recording: Recording): Placement[] {
  const hasEnds = transcript.some(({ start = 0, end = start }) => end > start);
  const fits = (hasEnds ? [false] : [false, true]).flatMap((marksEnds) =>
    (recording.speech.isOneMix ? [false] : [false, true]).flatMap((isSwapped) =>
      listFits(transcript, recording, { isSwapped, marksEnds }),
    ),
  );
  const given = fits[0] as Fit;
  const best = fits.reduce((one, other) => (other.score > one.score ? other : one));
  const isRival = ({ score }: Fit): boolean => score >= (1 - RIVAL.share) * best.score - RIVAL.sec;
  if (isRival(given)) return [AS_GIVEN];
  // One party's turn ends where the other's starts, so the stranger ways of reading a transcript often fit as well.
  const plainest = fits.find(isRival) as Fit;
  const rivals = fits
    .filter((fit) => isRival(fit) && fit.marksEnds === plainest.marksEnds && fit.isSwapped === plainest.isSwapped)
    .sort((one, other) => other.score - one.score);
  const { onsets, offsetSec } = rivals[0] as Fit;
  const isProven = onsets >= Math.max(MIN_ONSETS, given.onsets + 1) || (offsetSec === 0 && !given.onsets);
  return [...rivals.slice(0, RIVAL.most), ...(isProven ? [] : [AS_GIVEN])];
}

function listFits(transcript: Transcript, recording: Recording, way: Omit<Placement, 'offsetSec'>): Fit[] {
  // Played backwards, a line's end is its start.
  const sign = way.marksEnds ? -1 : 1;
  const played = transcript.map((line) =>
    way.marksEnds ? { ...line, start: line.start && -line.start, end: undefined } : line,
  );
  const listTurns = (role: Role): Span[] => {
    const turns = bridge(findPartySpeech(recording, role, way.isSwapped), TURN_GAP_SEC);
    return way.marksEnds ? turns.map(({ start, end }) => ({ start: -end, end: -start })).reverse() : turns;
  };
  const lines = { caller: listWindows(played, 'caller'), agent: listWindows(played, 'agent') };
  const speech = { caller: listTurns('caller'), agent: listTurns('agent') };
  return [0, ...guessOffsets(lines, speech)].map((offsetSec) => ({
    ...way,
    offsetSec: sign * offsetSec,
    ...measureFit(lines, speech, offsetSec),
  }));
}

/** When a party's lines were due, in order. One with no end lasts as long as its words would. */
export function listWindows(transcript: Transcript, role: Role): Span[] {
  const toWindow = ({ start, end = 0, text }: Segment): Span[] =>
    start === undefined ? [] : [{ start, end: end > start ? end : start + countLetters(text) / LETTERS_PER_SEC.usual }];
  const windows = transcript
    .filter((line) => line.role === role && countLetters(line.text) > 0)
    .flatMap(toWindow)
    .sort((one, other) => one.start - other.start);
  return windows.map(({ start, end }, index) => ({ start, end: Math.min(end, windows[index + 1]?.start ?? end) }));
}

/** The offsets that lay most lines' starts on the starts of turns. */
function guessOffsets(lines: ByRole, speech: ByRole): number[] {
  const votes = new Map<number, { count: number; total: number }>();
  for (const role of ROLES) {
    // All of the longer list is kept, since the shorter may be a clip from anywhere in it.
    const thin = (own: readonly Span[], isFewer: boolean): readonly Span[] =>
      isFewer ? pickEvenly(own, SEARCH.samples) : own;
    const hasFewerLines = lines[role].length < speech[role].length;
    const turns = thin(speech[role], !hasFewerLines);
    for (const line of thin(lines[role], hasFewerLines))
      for (const turn of turns) {
        const offset = turn.start - line.start;
        for (const step of [Math.floor(offset / SEARCH.stepSec), Math.floor(offset / SEARCH.stepSec) + 1]) {
          const { count, total } = votes.get(step) ?? { count: 0, total: 0 };
          votes.set(step, { count: count + 1, total: total + offset });
        }
      }
  }
  const ranked = [...votes.values()].sort((a, b) => b.count - a.count || Math.abs(a.total) - Math.abs(b.total));
  const offsets: number[] = [];
  for (const { count, total } of ranked) {
    if (offsets.length === SEARCH.offsets) break;
    if (offsets.every((offset) => Math.abs(offset - total / count) > SEARCH.stepSec)) offsets.push(total / count);
  }
  return offsets;
}

function measureFit(lines: ByRole, speech: ByRole, offsetSec: number): Pick<Fit, 'score' | 'onsets'> {
  const fits = ROLES.flatMap((role) =>
    lines[role].map((line) => {
      const window = { start: line.start + offsetSec, end: line.end + offsetSec };
      const onset = spanFrom(speech[role], window.start + ONSET.slackSec)?.start ?? Infinity;
      return {
        spokenSec: totalLength(within(speech[role], window)),
        isOnset: Math.abs(onset - window.start) <= ONSET.slackSec,
      };
    }),
  );
  const onsets = fits.filter(({ isOnset }) => isOnset).length;
  return { score: sum(fits.map(({ spokenSec }) => spokenSec)) + ONSET.worthSec * onsets, onsets };
}
