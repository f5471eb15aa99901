import type { Utterance, UtterancePart } from './speech.js';

/** An utterance that runs on through the listener's short sounds, and what it answers. */
export interface RunOn extends Utterance {
  text: string;
  readonly parts: [UtterancePart, ...UtterancePart[]];
  readonly prompt?: string;
}

const MAX_ASIDE_WORDS = 4;

const isShort = ({ text }: Utterance): boolean => text.split(' ', MAX_ASIDE_WORDS + 1).length <= MAX_ASIDE_WORDS;

/** People read a number out in groups, and the listener acknowledges each. */
export const isAcknowledgement = (aside: Utterance): boolean => isShort(aside) && !/[\d?]/.test(aside.text);

/** Joins `theirs` across each utterance of another that `isAside` accepts. */
export function readOn(
  theirs: readonly Utterance[],
  all: readonly Utterance[],
  isAside: (aside: Utterance, before: Utterance, after: Utterance) => boolean,
): RunOn[] {
  const own = new Set(theirs);
  const readings: RunOn[] = [];
  const latest = new Map<string, RunOn>();
  all.forEach((utterance, index) => {
    if (!own.has(utterance)) return;
    const [before, between] = [all[index - 2], all[index - 1]];
    const open =
      before?.who === utterance.who && between && isAside(between, before, utterance) && latest.get(before.who);
    if (open) {
      for (const part of utterance.parts) open.parts.push({ ...part, offset: part.offset + open.text.length + 1 });
      open.text += ` ${utterance.text}`;
    } else {
      const reading: RunOn = { ...utterance, parts: [...utterance.parts], prompt: between?.text };
      readings.push(reading);
      latest.set(utterance.who, reading);
    }
  });
  return readings;
}

/** A short sound made while the other went on speaking. It is between their segments only on paper. */
export function isSpokenOver(aside: Utterance, before: Utterance): boolean {
  return isShort(aside) && (aside.parts[0].segment.start ?? Infinity) < (before.parts.at(-1)?.segment.end ?? -Infinity);
}
