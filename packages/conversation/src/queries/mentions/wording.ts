import type { Mention } from '../speech.js';
import { describeMention } from '../speech.js';

/** Why it cannot be told whether something is said in a place. */
export type Uncertainty =
  'ambiguous' | 'unsure' | 'close' | 'unclear' | 'lost' | 'blank' | 'split' | 'reworded' | 'masked';

const LISTEN = "Listen to it, or supply the agent's own text as the call's transcript.";

const SENTENCES: Readonly<Record<Uncertainty, (place: string) => string>> = {
  ambiguous: (place) =>
    `The words of ${place} can be read as it, but also as part of a longer number or as something else. Look for the whole of what is said there.`,
  unsure: (place) => `It was recognised in ${place}, but something close to it may have been said. ${LISTEN}`,
  close: (place) => `It was not recognised, but ${place} sounds close to it, and may have been misheard. ${LISTEN}`,
  unclear: (place) => `It was not recognised, but ${place} was not recognised surely enough to rule it out. ${LISTEN}`,
  lost: (place) => `It was not recognised, but ${place} was recognised too poorly to rule it out. ${LISTEN}`,
  blank: (place) => `Some speech in ${place} gave no words, and it may be said there. ${LISTEN}`,
  split: (place) =>
    `It runs on into ${place}, and a count goes by whole segments. Join the two segments in the transcript.`,
  reworded: (place) =>
    `It may be said in other words in ${place}. Read that turn, and add its wording to the pattern or take it out of "maybe".`,
  masked: (place) =>
    `Some words of ${place} were masked before hotato read them. Supply a transcript that was not redacted.`,
};

export const describeUncertainty = (uncertainty: Uncertainty, mention: Mention): string =>
  SENTENCES[uncertainty](describeMention(mention));
