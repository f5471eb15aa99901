import { percentile } from '@hotato/base';
import {
  LETTERS_PER_SEC,
  type Live,
  type Recording,
  type Span,
  soundsIn,
  type Transcript,
  totalLength,
  within,
} from '@hotato/core';
import { findLoss, isCutInOn, type Loss, listLosses } from './cuts.js';
import { doubted, EDGE_SEC, type Fate, HEARD, type PassageCause, playUntil, splitWords, unheard } from './passages.js';
import {
  AS_GIVEN,
  findParty,
  findPartySpeech,
  findPlacements,
  layOut,
  listWindows,
  type Placement,
} from './placement.js';
import { findSlots, type Slot } from './slots.js';
import { fitUntimed } from './untimed.js';

/** For each of the agent's lines, by its position in the transcript, the fate of each word. */
export type Fates = ReadonlyMap<number, readonly Fate[]>;

interface Setting {
  /** What the recording shows. A live call's shows all that was played. */
  readonly known: Span;
  readonly caller: readonly Span[];
  readonly losses: readonly Loss[];
  /** This voice's letters for each second. */
  readonly pace: number;
  /** The speech that no line accounts for, if there is so much that the transcript's times cannot be relied on. */
  readonly straySec: number;
  readonly measureFaintSec: (window: Span) => number;
}

/** How far one line's pace may be from the voice's own. */
const PACE_RANGE = { below: 0.65, above: 1.25 };
const PACE_FROM = { lines: 3, eachSec: 1 };
/** A longer silence inside a line's own times may be words that were not played. */
const HOLE_SEC = 1.5;
const MAX_STRAY_SHARE = 0.25;
const MIN_MISFITS = 2;

/** Tells what was heard from when the agent speaks, and for how long. It cannot tell which words those were. */
export function fitToSpeech(transcript: Transcript, recording: Recording, live: Live | undefined): Fates {
  if (!transcript.some(({ role, start }) => role === 'agent' && start !== undefined))
    return fitUntimed(transcript, recording, live);
  const placements = live ? [AS_GIVEN] : findPlacements(transcript, recording);
  const fates = placements.map((placement) => fitAt(placement, transcript, recording, live)).reduce(keepAgreed);
  if (live || !hasUselessTimes(fates)) return fates;
  const untimed = fitUntimed(transcript, recording, live);
  return [...untimed.values()].every(isWhole) ? untimed : fates;
}

const isWhole = (fates: readonly Fate[]): boolean => fates.every(({ heard }) => heard === 'yes');

/** Times that leave most lines in doubt and prove nothing of any, as in a log that was written late, say nothing of the audio. */
function hasUselessTimes(fates: Fates): boolean {
  const lines = [...fates.values()];
  const countLines = (...causes: PassageCause[]): number =>
    lines.filter((line) => line.some(({ cause }) => cause && causes.includes(cause))).length;
  return (
    countLines('silent', 'faint') >= MIN_MISFITS &&
    countLines('silent', 'faint', 'short', 'outside') >= lines.length / 2 &&
    lines.every((line) => line.every(({ heard }) => heard !== 'no'))
  );
}

function keepAgreed(one: Fates, other: Fates): Fates {
  const agree = (fate: Fate, rival: Fate = fate): Fate =>
    fate.heard === rival.heard ? fate : doubted(fate.cause ?? rival.cause ?? 'short');
  return new Map([...one].map(([turn, fates]) => [turn, fates.map((fate, at) => agree(fate, other.get(turn)?.[at]))]));
}

function fitAt(placement: Placement, transcript: Transcript, recording: Recording, live?: Live): Fates {
  const { isSwapped } = placement;
  const [party, sound] = [findParty(recording, 'agent', isSwapped), findPartySpeech(recording, 'agent', isSwapped)];
  const lines = layOut(transcript, placement);
  const speech = recording.speech.isOneMix ? withoutTheCaller(sound, lines) : sound;
  const slots = findSlots(lines, speech);
  const straySec = totalLength(speech) - totalLength(slots.flatMap((slot) => slot.speech));
  const setting: Setting = {
    known: live ? { start: -Infinity, end: Infinity } : { start: 0, end: recording.knownUntilSec },
    caller: recording.speech.isOneMix ? [] : findPartySpeech(recording, 'caller', isSwapped),
    losses: listLosses(live),
    pace: measurePace(slots),
    straySec: straySec > MAX_STRAY_SHARE * totalLength(speech) ? straySec : 0,
    measureFaintSec: (window) =>
      totalLength(soundsIn(party, window, 'sound').filter((sound) => within(party.others, sound).length === 0)),
  };
  return new Map(
    slots.flatMap((slot) => {
      const lines = slot.turns.map((turn) => splitWords(transcript[turn]?.text ?? ''));
      const fates = fitSlot(slot, lines.flat(), setting);
      return slot.turns.map((turn, index) => [turn, fates.splice(0, lines[index]?.length)] as const);
    }),
  );
}

/** In a mix, speech is the caller's where the transcript has a line of the caller's and none of the agent's. */
function withoutTheCaller(speech: readonly Span[], lines: Transcript): Span[] {
  const [caller, agent] = [listWindows(lines, 'caller'), listWindows(lines, 'agent')];
  return speech.filter((span) => within(caller, span).length === 0 || within(agent, span).length > 0);
}

function measurePace(slots: readonly Slot[]): number {
  const paces = slots
    .filter(({ speech }) => totalLength(speech) >= PACE_FROM.eachSec)
    .map(({ letters, speech }) => letters / totalLength(speech))
    .filter((pace) => pace <= LETTERS_PER_SEC.fastest);
  return paces.length < PACE_FROM.lines ? LETTERS_PER_SEC.usual : (percentile(paces, 50) as number);
}

function fitSlot(slot: Slot, words: readonly string[], setting: Setting): Fate[] {
  const { known, caller, losses, pace, straySec } = setting;
  const { letters, speech } = slot;
  const spareSec = Math.max(slot.spareSec, straySec);
  const all = (fate: Fate): Fate[] => words.map(() => fate);
  const dueEnd = slot.isClosed ? slot.end : Math.min(slot.end, slot.start + letters / LETTERS_PER_SEC.usual);
  const [startsOutside, endsOutside] = [slot.start < known.start - EDGE_SEC, dueEnd > known.end + EDGE_SEC];
  const [first, last] = [speech[0], speech.at(-1)];
  if (!first || !last) {
    if (startsOutside || endsOutside) return all(doubted('outside'));
    if (letters <= LETTERS_PER_SEC.fastest * setting.measureFaintSec({ start: slot.start, end: dueEnd }))
      return all(doubted('faint'));
    return all(letters <= LETTERS_PER_SEC.fastest * spareSec ? doubted('silent') : unheard('silent'));
  }

  const spokenSec = totalLength(speech);
  const loss = findLoss(losses, { start: first.start, end: last.end });
  const silences = [
    first.start - slot.start,
    ...speech.slice(1).map(({ start }, at) => start - (speech[at] as Span).end),
  ];
  const hasHole = startsOutside || (slot.isClosed && silences.some((sec) => sec > HOLE_SEC));
  const runsOut = endsOutside && last.end > known.end - HOLE_SEC;
  const stopsEarly = runsOut || isCutInOn(caller, last.end) || (slot.isClosed && slot.end - last.end > HOLE_SEC);
  const brisk =
    hasHole || stopsEarly ? PACE_RANGE.above * pace : Math.max(LETTERS_PER_SEC.brisk, PACE_RANGE.above * pace);
  const isTooShort = letters > brisk * (spokenSec + EDGE_SEC);
  if (!loss && !isTooShort) return all(HEARD);
  // Nothing shows which of the words are the ones that are missing.
  if (hasHole || !(loss || stopsEarly)) return all(doubted(startsOutside ? 'outside' : 'short'));

  const playedShare = loss ? (loss.at - first.start) / (loss.at - first.start + loss.droppedSec) : 1;
  const sure = Math.min(
    Math.max(LETTERS_PER_SEC.slow, PACE_RANGE.below * pace) * Math.min(spokenSec, (loss?.at ?? Infinity) - first.start),
    PACE_RANGE.below * playedShare * letters,
  );
  if (runsOut) return playUntil(words, sure, Infinity, 'outside');
  const isAllBefore = loss !== undefined && last.end <= loss.at + EDGE_SEC;
  // What was dropped may be a later line's, so it never shows that these words were lost.
  const possible = LETTERS_PER_SEC.fastest * (spokenSec + (isAllBefore ? 0 : spareSec) + EDGE_SEC);
  return playUntil(words, slot.mayBeQueued ? 0 : sure, possible, 'cut');
}
