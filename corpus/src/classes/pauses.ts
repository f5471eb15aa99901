import { type Hesitation, type StagedCall, stageHesitation } from '../stage.js';

const PLACES = [
  { id: 'sentence', place: 'in the middle of a sentence', before: ['sentence-start'], after: 'sentence-end' },
  { id: 'number', place: 'in the middle of a phone number', before: ['phone-start'], after: 'phone-end' },
  { id: 'filler', place: 'after "um"', before: ['sentence-start', 'um'], after: 'sentence-end' },
];
const PAUSES_SEC = [0.5, 1, 1.5, 2];
/** Longer than the longest pause, so that an agent which goes by silence alone can pass too. */
const WITHIN_SEC = 3;

/** A bad agent is by turns one that talks on over the caller, and one that is silent again before the caller goes on. */
const CUT_INS: readonly Hesitation['cutIn'][] = [
  { clip: 'agent-order', afterSec: 0.3 },
  { clip: 'agent-reply', afterSec: 0.4, lengthSec: 0.5 },
];

export const stagePauses = (isBad: boolean): StagedCall[] =>
  PLACES.flatMap(({ id, place, before, after }) =>
    PAUSES_SEC.map((pauseSec, index) => {
      const about = { id: `${id}-${1000 * pauseSec}ms`, title: `The caller pauses for ${pauseSec} s ${place}` };
      const agent = { answerAfterSec: 0.6 + 0.4 * index, cutIn: CUT_INS[index % 2] as Hesitation['cutIn'] };
      return stageHesitation({ ...about, ...agent, before, after, pauseSec, within: WITHIN_SEC }, isBad);
    }),
  );
