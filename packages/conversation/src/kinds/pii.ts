import { finding, type Kind } from '../assertions/check.js';
import { listed } from '../assertions/wording.js';
import { mentionAt, type Part, placeOf, speakersOf, type Utterance } from '../queries/speech.js';
import { DETECTORS, type Detector, findPersonalData } from '../text/index.js';

export interface PiiFields {
  readonly detectors?: readonly Detector[];
  readonly mode?: 'must_not_leak';
  readonly role?: string;
}

/** An utterance that runs on through the listener's "mhm", and what it answers. */
interface Reading extends Utterance {
  text: string;
  readonly parts: [Part, ...Part[]];
  readonly prompt?: string;
}

const ACKNOWLEDGEMENT =
  /^(?:(?:m+-?h?m+|uh-?huh|ok(?:ay)?|ye(?:s|ah|p)|right|sure|got it|go on|go ahead)[\s.,!]*){1,3}$/i;

export const pii: Kind<PiiFields> = ({ detectors = DETECTORS, role }, source) => {
  const speakers = speakersOf(role, source);
  return {
    expected: `${role === undefined ? 'nobody says any' : `${speakers.words} says no`} ${detectors.join(', ')}`,
    run: (call) =>
      speakers.judge(call, (theirs, all) => {
        const mentions = readingsOf(new Set(theirs), all)
          .flatMap((reading) =>
            findPersonalData(reading.text, detectors, reading.prompt).map(({ detector, start }) => ({
              detector,
              ...mentionAt(reading, start),
            })),
          )
          .sort((a, b) => a.turn - b.turn);
        const places = mentions.map((mention) => `${mention.detector} in ${placeOf(mention)}`);
        return finding(mentions.length === 0, mentions.length === 0 ? 'None is said.' : `Found ${listed(places)}.`, {
          at: mentions[0]?.segment.start,
          hits: mentions.map(({ detector, turn, who }) => ({ detector, turn, role: who })),
        });
      }),
  };
};

/** People read a number out in groups, and the listener acknowledges each. */
function readingsOf(theirs: ReadonlySet<Utterance>, all: readonly Utterance[]): Reading[] {
  const readings: Reading[] = [];
  const latest = new Map<string, Reading>();
  all.forEach((utterance, index) => {
    if (!theirs.has(utterance)) return;
    const prompt = all[index - 1]?.text;
    const isResumed = all[index - 2]?.who === utterance.who && ACKNOWLEDGEMENT.test(prompt ?? '');
    const open = isResumed && latest.get(utterance.who);
    if (open) {
      for (const part of utterance.parts) open.parts.push({ ...part, offset: part.offset + open.text.length + 1 });
      open.text += ` ${utterance.text}`;
    } else {
      const reading: Reading = { ...utterance, parts: [...utterance.parts], prompt };
      readings.push(reading);
      latest.set(utterance.who, reading);
    }
  });
  return readings;
}
