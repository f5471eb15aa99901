import { isDeepStrictEqual } from 'node:util';
import type { Passage, Transcript } from '@hotato/core';
import { inconclusive, type Observation } from '../assertions/check.js';
import { asPossible, rewordPassages } from './passages.js';
import type { Doubt, Heard } from './read.js';
import { describeDoubt, describeUnheard } from './wording.js';

type Judge = (transcript: Transcript) => Observation;
type Telling = (passage: Passage) => string;

/** How often a search goes on through lines that change what a check sees, but not its verdict. */
const MAX_SPARE_RUNS = 12;

const asWritten: Telling = ({ text }) => text;
const asSounded: Telling = (passage) =>
  passage.soundsLike === undefined ? asPossible(passage) : `${passage.soundsLike} `;

/** The ways in which the words in doubt may have been heard. */
function listTellings({ doubts }: Heard): Telling[] {
  return [
    ...(doubts.some(({ text }) => text !== undefined) ? [asPossible] : []),
    ...(doubts.some(({ soundsLike }) => soundsLike !== undefined) ? [asSounded] : []),
  ];
}

/** The transcripts that a verdict must hold for, beside that of what was surely heard. */
export const listRivalTranscripts = (heard: Heard): Transcript[] =>
  listTellings(heard).map((tell) => heard.transcript.map((line) => rewordPassages(line, tell)));

/**
 * Runs a check on what was surely heard, and on what may have been. It has a verdict only where they agree.
 * Speech with no recognised words is left to the check, which knows whose words it reads.
 */
export function judgeHeard(heard: Heard, judge: Judge): Observation {
  const found = judge(heard.transcript);
  const doubts = heard.doubts.filter(({ text }) => text !== undefined);
  const turns = [...new Set(doubts.map(({ turn }) => turn))];
  for (const tell of listTellings(heard)) {
    const turn = findDeciding(heard, turns, tell, judge, found);
    if (turn === undefined) continue;
    const doubt = doubts.find((each) => each.turn === turn) as Doubt;
    return inconclusive(describeDoubt(heard, doubt), { at: doubt.start });
  }
  return found.status === 'PASS' ? found : explainByUnheard(heard, judge, found);
}

function explainByUnheard(heard: Heard, judge: Judge, found: Observation): Observation {
  const turns = heard.transcript.flatMap(({ passages }, turn) =>
    passages?.some((each) => each.heard === 'no') ? turn : [],
  );
  if (
    turns.length === 0 ||
    judge(heard.transcript.map((line) => rewordPassages(line, asWritten))).status === found.status
  )
    return found;
  const turn = findDeciding(heard, turns, asWritten, judge, found) as number;
  const why = describeUnheard(heard, turn);
  return {
    ...found,
    seen: `${found.seen} ${why}`,
    ...(found.gist && { gist: `${found.gist} ${why}` }),
    at: found.at ?? heard.transcript[turn]?.start,
  };
}

/** The first of these lines that changes the verdict when it is told another way. */
function findDeciding(
  { transcript }: Heard,
  turns: readonly number[],
  tell: Telling,
  judge: Judge,
  found: Observation,
): number | undefined {
  const judgeWith = (retold: ReadonlySet<number>): Observation =>
    judge(transcript.map((line, turn) => (retold.has(turn) ? rewordPassages(line, tell) : line)));
  let spareRuns = MAX_SPARE_RUNS;
  const search = (some: readonly number[]): number | undefined => {
    const other = judgeWith(new Set(some));
    const decides = other.status !== found.status;
    // A count or an order can hold with none of these lines and with all of them, and yet not with some.
    const mayHide = !decides && !isDeepStrictEqual(other, found) && spareRuns-- > 0;
    if (some.length === 1 || !(decides || mayHide)) return decides ? some[0] : undefined;
    const half = some.length >> 1;
    return search(some.slice(0, half)) ?? search(some.slice(half)) ?? (decides ? some[0] : undefined);
  };
  return search(turns);
}
