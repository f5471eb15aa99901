import {
  bridge,
  pickEvenly,
  type Recording,
  ROLES,
  type Role,
  type Segment,
  type Span,
  spanFrom,
  type Transcript,
  totalLength,
  within,
} from '@hotato/core';
import { countLetters, PACE, sum } from './pace.js';

/** How a transcript lies on a recording. */
export interface Placement {
  /** Added to the transcript's times. */
  readonly offsetSec: number;
  readonly isSwapped: boolean;
}

interface Fit extends Placement {
  readonly score: number;
  /** How many lines start where their party's speech does. */
  readonly onsets: number;
}

type ByRole = Readonly<Record<Role, readonly Span[]>>;

export const AS_GIVEN: Placement = { offsetSec: 0, isSwapped: false };
const ONSET = { slackSec: 0.35, worthSec: 1 };
const SEARCH = { stepSec: 0.25, samples: 30, offsets: 12 };
/** Placements are rivals while one scores no more than this above the other. */
const RIVAL = { share: 0.1, sec: 0.5, most: 4 };
/** One line can be laid on any speech. It takes this many that agree to overrule the transcript's own times. */
const MIN_ONSETS = 2;

export const otherRole = (role: Role): Role => (role === 'agent' ? 'caller' : 'agent');

/** The speech of the party that the transcript calls `role`. */
export function findSpeech({ speech }: Recording, role: Role, isSwapped: boolean): readonly Span[] {
  return speech[speech.isOneMix ? 'agent' : isSwapped ? otherRole(role) : role].spans;
}

/** Every placement that the speech leaves open. There is one, unless the transcript fits nowhere well or in several places. */
export function findPlacements(transcript: Transcript, recording: Recording): Placement[] {
  const lines = { caller: listWindows(transcript, 'caller'), agent: listWindows(transcript, 'agent') };
  const fits = (recording.speech.isOneMix ? [false] : [false, true]).flatMap((isSwapped) => {
    const turns = (role: Role): Span[] =>
      bridge(findSpeech(recording, role, isSwapped), recording.thresholds.turnGapSec);
    const speech = { caller: turns('caller'), agent: turns('agent') };
    return [0, ...guessOffsets(lines, speech)].map((offsetSec) => ({
      offsetSec,
      isSwapped,
      ...measureFit(lines, speech, offsetSec),
    }));
  });
  const given = fits[0] as Fit;
  const best = fits.reduce((one, other) => (other.score > one.score ? other : one));
  const isRival = ({ score }: Fit): boolean => score >= (1 - RIVAL.share) * best.score - RIVAL.sec;
  if (isRival(given)) return [AS_GIVEN];
  const rivals = fits.filter(isRival).sort((one, other) => other.score - one.score);
  const isProven = best.onsets >= Math.max(MIN_ONSETS, given.onsets + 1) || (best.offsetSec === 0 && !given.onsets);
  return [...rivals.slice(0, RIVAL.most), ...(isProven ? [] : [AS_GIVEN])];
}

function listWindows(transcript: Transcript, role: Role): Span[] {
  const toWindow = ({ start, end = 0, text }: Segment): Span[] =>
    start === undefined ? [] : [{ start, end: end > start ? end : start + countLetters(text) / PACE.usual }];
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
