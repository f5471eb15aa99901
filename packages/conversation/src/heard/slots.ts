import {
  bridge,
  countLetters,
  indexAfter,
  LETTERS_PER_SEC,
  lengthOf,
  type Span,
  type Transcript,
  TURN_GAP_SEC,
  totalLength,
  within,
} from '@hotato/core';

/** A stretch of the recording in which some of the agent's lines were due. */
interface Window extends Span {
  /** Positions in the transcript. Lines share a window when their times are too close to tell their audio apart. */
  readonly turns: readonly number[];
  readonly letters: number;
  /** Whether the transcript gives its end. */
  readonly isClosed: boolean;
}

export interface Slot extends Window {
  /** The speech that is these lines'. */
  readonly speech: readonly Span[];
  /** Speech before the next line and after the last that no line accounts for, and so may be these lines' too. */
  readonly spareSec: number;
  /** Whether it was logged while the agent was speaking, so that its speech may be the end of the line before. */
  readonly mayBeQueued: boolean;
}

/** A time may be rounded to the second, or be when the text was logged. */
const NEAR_SEC = 1;

/** Shares the agent's speech out among its lines. */
export function findSlots(transcript: Transcript, speech: readonly Span[]): Slot[] {
  const turns = bridge(speech, TURN_GAP_SEC);
  const windows = listWindows(transcript, turns);
  const reaches = windows.map((window, index) => reachOut(window, windows[index - 1], windows[index + 1], turns));
  return windows.map((window, index) => {
    const reach = reaches[index] as Span;
    const before = { start: reaches[index - 1]?.end ?? -Infinity, end: reach.start };
    const after = { start: reach.end, end: reaches[index + 1]?.start ?? Infinity };
    const spareSec = totalLength([...within(speech, before), ...within(speech, after)]);
    const mayBeQueued = !window.isClosed && (turns[indexAfter(turns, reach.start)]?.start ?? Infinity) < reach.start;
    return { ...window, speech: within(speech, reach), spareSec, mayBeQueued };
  });
}

function listWindows(transcript: Transcript, turns: readonly Span[]): Window[] {
  let latest = 0;
  const lines = transcript
    .map(({ role, text, start = latest, end = start }, turn) => {
      latest = end;
      const letters = countLetters(text);
      const isClosed = letters <= LETTERS_PER_SEC.fastest * (end - start);
      const from = isClosed ? start : snapToOnset(start, turns);
      return { role, turn, letters, isClosed, start: from, end };
    })
    .filter(({ letters }) => letters > 0)
    .sort((one, other) => one.start - other.start);

  const windows: Window[] = [];
  let hasReply = false;
  for (const { role, turn, ...line } of lines) {
    const last = windows.at(-1);
    const isRunning: boolean = last !== undefined && !last.isClosed && !hasReply;
    if (role !== 'agent') {
      // The caller's next line ends a window with no end of its own, unless the agent had no time to start.
      if (last && isRunning && line.start > last.start + NEAR_SEC) {
        windows[windows.length - 1] = { ...last, end: line.start };
        hasReply = true;
      }
      continue;
    }
    const isCrowded =
      last && (last.isClosed || isRunning) && last.letters > LETTERS_PER_SEC.fastest * (line.start - last.start);
    const end = line.isClosed ? line.end : Infinity;
    if (last && isCrowded) {
      const both = { turns: [...last.turns, turn], letters: last.letters + line.letters, isClosed: line.isClosed };
      windows[windows.length - 1] = { ...last, ...both, end: last.isClosed ? Math.max(last.end, end) : end };
    } else {
      if (last) windows[windows.length - 1] = { ...last, end: Math.min(last.end, line.start) };
      windows.push({ ...line, end, turns: [turn] });
    }
    hasReply = false;
  }
  return windows;
}

function snapToOnset(time: number, turns: readonly Span[]): number {
  const onset = turns[indexAfter(turns, time)]?.start ?? Infinity;
  return onset < time && time - onset <= NEAR_SEC ? onset : time;
}

/** Widens a window to the whole of each turn at its edges, unless more of that turn is in the neighbour's window. */
function reachOut(window: Window, before: Span | undefined, after: Span | undefined, turns: readonly Span[]): Span {
  const share = (turn: Span, other: Span | undefined): number => (other ? totalLength(within([turn], other)) : 0);
  const isOurs = (turn: Span, neighbour: Span | undefined): boolean =>
    share(turn, neighbour) <= share(turn, window) || share(turn, window) > lengthOf(turn) / 4;
  const near = turns.slice(indexAfter(turns, window.start - NEAR_SEC), indexAfter(turns, window.end + NEAR_SEC) + 1);
  const touching = near.filter((turn) => share(turn, window) > 0);
  const candidates = touching.length > 0 ? touching : near.filter(({ start }) => start < window.end + NEAR_SEC);
  const [first, last] = [candidates[0], candidates.at(-1)];
  return {
    start:
      first && isOurs(first, before)
        ? Math.min(window.start, Math.max(first.start, before?.end ?? -Infinity))
        : window.start,
    end: last && isOurs(last, after) ? Math.max(window.end, Math.min(last.end, after?.start ?? Infinity)) : window.end,
  };
}
