import {
  type Call,
  findTurns,
  LETTERS_PER_SEC,
  lengthOf,
  ROLES,
  requireRecording,
  type Transcript,
} from '@hotato/core';
import type { TimedLine } from '../calls.js';
import { between, type Random } from '../hard-calls/sound.js';

type Line = Pick<TimedLine, 'role' | 'text' | 'start'> & { readonly end?: number };
type Source = (exact: readonly TimedLine[], random: Random) => Line[];

/** The turns that two channels show, with as many letters as a slower or a brisker voice would say in them. */
export function listExactTurns(stereo: Call, random: Random): TimedLine[] {
  const turns = findTurns(requireRecording(stereo));
  const toText = (lengthSec: number): string =>
    'a'.repeat(Math.ceil(lengthSec * LETTERS_PER_SEC.usual * between(random, 0.75, 1.3)));
  return ROLES.flatMap((role) => turns[role].map((turn) => ({ ...turn, role, text: toText(lengthOf(turn)) }))).sort(
    (one, other) => one.start - other.start,
  );
}

const loosen =
  (jitterSec: number, offsetSec: number): Source =>
  (exact, random) =>
    exact.map((line) => {
      const move = (time: number): number => time + offsetSec + between(random, -jitterSec, jitterSec);
      const start = Math.max(0, move(line.start));
      return { ...line, start, end: Math.max(start + 0.1, move(line.end)) };
    });

/** The ways in which platforms and diarisers give times. */
export const SOURCES = {
  exact: loosen(0, 0),
  'edges off by up to 0.3 s': loosen(0.3, 0),
  'the same, and 7 s late': loosen(0.3, 7),
  'edges off by up to 0.6 s': loosen(0.6, 0),
  'each ends where the next starts': (exact) =>
    exact.map((line, at) => ({ ...line, end: exact[at + 1]?.start ?? line.end })),
  'only starts, in whole seconds': (exact) =>
    exact.map(({ end: _, ...line }) => ({ ...line, start: Math.floor(line.start) })),
  'only ends': (exact) => exact.map(({ end, ...line }) => ({ ...line, start: end })),
} satisfies Record<string, Source>;

export const withLines = (mix: Call, lines: readonly Line[]): Call => ({
  ...mix,
  transcript: lines.map((line): Transcript[number] => ({ ...line, speaker: line.role })),
});
