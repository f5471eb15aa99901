import type { Detector } from '@hotato/schema';
import { type Match, type PlainText, toReadable } from '../plain-text.js';
import { findEmails } from './emails.js';
import { findNumbers, findSuspectNumbers } from './numbers.js';

export const DETECTORS: readonly Detector[] = ['ssn', 'card_luhn', 'email', 'phone'];

export interface PersonalData extends Match {
  readonly detector: Detector;
}

const MASK = '[redacted]';
/** Tags that tell a synthesiser how to read a number out. An agent's own text may have them between its groups. */
const SPEECH_TAG = /<\/?(?:break|say-as|spell|prosody|emphasis)\b[^<>]{0,80}>/gi;

/** The text as the detectors read it. Each tag becomes spaces, so that places stay as they were. */
function prepare(given: string): PlainText {
  const { text, locate } = toReadable(given);
  return { text: text.replace(SPEECH_TAG, (tag) => ' '.repeat(tag.length)), locate };
}

/**
 * Where personal data lies in what one speaker said, in order of place.
 * `context` is what the other party said just before, which may tell what a bare number is.
 */
export function findPersonalData(text: string, detectors: readonly Detector[], context = ''): PersonalData[] {
  const { text: plain, locate } = prepare(text);
  const asked = toReadable(context).text;
  const emails = detectors.includes('email') ? findEmails(plain, asked) : [];
  const found = [...findNumbers(plain, asked), ...emails.map((match) => ({ detector: 'email' as const, ...match }))];
  return DETECTORS.filter((detector) => detectors.includes(detector))
    .flatMap((detector) =>
      mergeOverlaps(found.filter((one) => one.detector === detector)).map((match) => ({ detector, ...locate(match) })),
    )
    .sort(byPlace);
}

/** Whatever a detector could take for personal data in any context, which is more than it would report. */
export function findSuspects(text: string): Match[] {
  const { text: plain, locate } = prepare(text);
  return [...findSuspectNumbers(plain), ...findEmails(plain, 'email')].map(locate);
}

export function mask(text: string, matches: readonly Match[]): string {
  let shown = '';
  let from = 0;
  for (const { start, end } of mergeOverlaps(matches)) {
    shown += text.slice(from, start) + MASK;
    from = end;
  }
  return shown + text.slice(from);
}

export const redact = (text: string): string => mask(text, findSuspects(text));

const byPlace = (a: Match, b: Match): number => a.start - b.start;

function mergeOverlaps(matches: readonly Match[]): Match[] {
  const apart: { start: number; end: number }[] = [];
  for (const { start, end } of matches.toSorted(byPlace)) {
    const last = apart.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else apart.push({ start, end });
  }
  return apart;
}
