import type { PiiFields } from '@hotato/schema';
import { decided, type Kind } from '../assertions/check.js';
import { listed } from '../assertions/wording.js';
import { isAcknowledgement, readOn } from '../queries/read-on.js';
import { mentionAt, placeOf, speakersOf } from '../queries/speech.js';
import { DETECTORS, findPersonalData, redact } from '../text/index.js';

export const pii: Kind<PiiFields> = ({ detectors = DETECTORS, role }, source) => {
  const speakers = speakersOf(role, source);
  return {
    expected: `${role === undefined ? 'nobody says any' : `${speakers.words} says no`} ${detectors.join(', ')}`,
    run: (call) =>
      speakers.judge(call, (theirs, all) => {
        const mentions = readOn(theirs, all, isAcknowledgement)
          .flatMap((reading) =>
            findPersonalData(reading.text, detectors, reading.prompt).map(({ detector, start }) => ({
              detector,
              ...mentionAt(reading, start),
            })),
          )
          .sort((a, b) => a.turn - b.turn);
        const places = mentions.map((mention) => `${mention.detector} in ${placeOf(mention)}`);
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
