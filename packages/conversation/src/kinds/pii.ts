import type { Detector, PiiFields } from '@hotato/schema';
import { decided, type Kind } from '../assertions/check.js';
import { listed } from '../assertions/wording.js';
import { findUnrecognised, isSure, listGarbled } from '../queries/mentions/confidence.js';
import { listWords, toMatch, toRange } from '../queries/mentions/lines.js';
import { cannotTell, type Occurrence, occurAt } from '../queries/mentions/search.js';
import { isAcknowledgement, readOn } from '../queries/read-on.js';
import { chooseSpeakers, describeMention, mentionAt, type Utterance } from '../queries/speech.js';
import { DETECTORS, findPersonalData, findRemnants, redact } from '../text/index.js';

/** Of the shortest personal data, a local phone number. */
const FEWEST_SOUNDS = 21;
/** The words beside a part of a number or an address may be the rest of it. */
const REACH = 3;
/** What a redactor leaves in place of the data, such as `[CREDIT_CARD_1]`. Stars are not here, as agents write those. */
const MASK = /[[<{]([a-z][\w -]{1,40})[\]>}]|#{3,4}[- ]#{2}|#{7}/gi;
const MASK_NAMES: Readonly<Record<Detector | 'any', RegExp>> = {
  any: /^(redacted|pii)\b/i,
  card_luhn: /^(credit ?card|card number|pci)\b(?! (cvv|expir))/i,
  ssn: /^(us )?(ssn|social security)\b/i,
  email: /^e ?mail\b/i,
  phone: /^phone\b/i,
};
/** A recogniser notes sounds in brackets too, such as `[phone ringing]`. */
const SOUND = /\b(ring|beep|buzz|vibrat|chim|ding|dial|click|static|nois|sound|tone|notif|alert|hang)/i;

export const pii: Kind<PiiFields> = ({ detectors = DETECTORS, role }, source) => {
  const speakers = chooseSpeakers(role, source);
  return {
    expected: `${role === undefined ? 'nobody says any' : `${speakers.words} says no`} ${detectors.join(', ')}`,
    run: (call) =>
      speakers.judge(call, (theirs, all) => {
        const readings = readOn(theirs, all, isAcknowledgement);
        const mentions = readings
          .flatMap((reading) =>
            findPersonalData(reading.text, detectors, reading.prompt).map(({ detector, start }) => ({
              detector,
              ...mentionAt(reading, start),
            })),
          )
          .sort((a, b) => a.turn - b.turn);
        const [doubt] =
          mentions.length === 0
            ? readings.flatMap((reading) => [...listMasks(reading, detectors), ...listDoubts(reading, detectors)])
            : [];
        if (doubt) return cannotTell(doubt);
        const places = mentions.map((mention) => `${mention.detector} in ${describeMention(mention)}`);
        return decided(mentions.length === 0, mentions.length === 0 ? 'None is said.' : `Found ${listed(places)}.`, {
          at: mentions[0]?.segment.start,
          isProven: mentions.length > 0,
          hits: mentions.map(({ detector, turn, segment, who }) => ({
            detector,
            turn: segment.reportedTurn ?? turn,
            role: redact(who),
          })),
        });
      }),
  };
};

/** Where personal data of these kinds may have been taken out of the text. */
function listMasks(reading: Utterance, detectors: readonly Detector[]): Occurrence[] {
  const hidesOne = (name: string): boolean =>
    !SOUND.test(name) &&
    ['any' as const, ...detectors].some((kind) => MASK_NAMES[kind].test(name.replace(/[_-]/g, ' ')));
  return [...reading.text.matchAll(MASK)]
    .filter(([, name]) => name === undefined || hidesOne(name))
    .map(({ 0: mask, index: start }) => occurAt(reading, { start, end: start + mask.length }, 'masked'));
}

/** Where recognised speech may hold personal data that its text does not show. */
function listDoubts(reading: Utterance, detectors: readonly Detector[]): Occurrence[] {
  if (!reading.parts.some(({ segment }) => segment.isRecognised)) return [];
  const words = listWords(reading);
  const remnants = findRemnants(reading.text, detectors).filter((remnant) => {
    const { from, to } = toRange(words, remnant);
    const around = words.slice(Math.max(0, from - REACH), to + 1 + REACH);
    return remnant.isFragile ? around.some(({ part }) => part.segment.isRecognised) : !around.every(isSure);
  });
  return [
    ...remnants.map((remnant) => occurAt(reading, remnant, 'close')),
    ...findUnrecognised(words, FEWEST_SOUNDS).map((range) => occurAt(reading, toMatch(words, range), 'blank')),
    ...listGarbled(words, FEWEST_SOUNDS).map((range) => occurAt(reading, toMatch(words, range), 'unclear')),
  ];
}
