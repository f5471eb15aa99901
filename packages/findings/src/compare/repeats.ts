import { gatherClues } from '../clues.js';
import type { Finding } from '../finding.js';
import { isSameRecording } from './likeness.js';
import type { Pair } from './pair.js';

/** A later check that rests on no new call, and so says nothing about the change. */
export interface Repeat {
  readonly later: Finding;
  /** The check whose call it has. */
  readonly original: Finding;
  readonly side: 'before' | 'after';
}

/** An agent in process gives the same samples wherever a change does not reach, so a take is known by its file too. */
function identifyCall(finding: Finding): string | undefined {
  if (finding.evidence.kind !== 'live') return finding.evidence.sha256;
  const { audio, recordings = [] } = gatherClues(finding);
  return audio && recordings.length > 0 ? [audio.sha256, ...recordings].join() : undefined;
}

/** One call may hold many moments. */
function identifyMoment(finding: Finding): string | undefined {
  const [call, { label }] = [identifyCall(finding), finding.terms];
  return call && label && [call, label.expect, label.at ?? gatherClues(finding).onsetSec].join();
}

/** No hash shows that the later side is the earlier one in another format. */
export function noticeCopy(pair: Pair): Pair {
  const { before, after, isSame, doubt } = pair;
  return before && after && !isSame && !doubt && isSameRecording(before, after) ? { ...pair, isSame: true } : pair;
}

/** Each later check is held against every other, since a copy may have been given another name or format. */
export function findRepeats(pairs: readonly Pair[]): Map<Pair, Repeat> {
  const earlier = new Map(pairs.flatMap(({ before }) => (before ? [[identifyCall(before), before]] : [])));
  earlier.delete(undefined);
  const originals = [...earlier.values()];
  const findOriginal = (later: Finding): Finding | undefined =>
    earlier.get(identifyCall(later)) ?? originals.find((each) => isSameRecording(each, later));
  const moments = new Map<string | undefined, Finding>();
  const repeats = new Map<Pair, Repeat>();
  for (const pair of pairs) {
    const { before, after: later, isSame } = pair;
    if (!later || later.status === 'inconclusive') continue;
    const moment = identifyMoment(later);
    const [old, twin] = [isSame ? before : findOriginal(later), moments.get(moment)];
    if (old) repeats.set(pair, { later, original: old, side: 'before' });
    else if (twin) repeats.set(pair, { later, original: twin, side: 'after' });
    else if (moment) moments.set(moment, later);
  }
  return repeats;
}

export const describeRepeat = ({ later, original, side }: Repeat): string =>
  `${later.subject.id} in --after has the same audio as ${original.subject.id} in --${side}, so it says nothing about the change.`;

export const adviseOnRepeat = ({ later }: Repeat): string =>
  later.evidence.kind === 'live'
    ? 'Replay it to the changed agent, and give each side its own folder with --recordings.'
    : 'Record or replay it again with the changed agent.';
