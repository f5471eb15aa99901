import { buildResult, type Call, findCutIns, type Label, requireRecording, type Score, scoreCall } from '@hotato/core';
import { type Finding, named } from '../finding.js';
import { fromResult } from '../from/timing.js';
import { type Change, comparePair, type Pair } from './pair.js';
import { noticeCopy } from './repeats.js';
import { findTrade, OPPOSITE, type Trade } from './trade.js';
import { judgeChange } from './verify.js';

export interface LabelledCall {
  readonly call: Call;
  readonly label: Label;
}

export interface ComparedTakes {
  /** That of `pair`, unless there is a trade. */
  readonly change: Change;
  readonly pair: Pair;
  readonly trade?: Trade;
  /** On the pair, and on the moment that paid for a trade. */
  readonly findings: readonly Finding[];
}

/** Judges two takes by one label. A fix does not count if the call's other moments paid for it. */
export function compareTakes(earlier: LabelledCall, later: LabelledCall): ComparedTakes {
  const [before, after] = [scoreCall(earlier.call, earlier.label), scoreCall(later.call, later.label)];
  const pairUp = (was: Score, is: Score): Pair =>
    noticeCopy(comparePair(toFinding(earlier.call, was), toFinding(later.call, is)));
  const pair = pairUp(before, after);
  const [wasElsewhere, isElsewhere] = [scoreOpposite(earlier, before), scoreOpposite(later, after)];
  const trade = wasElsewhere && isElsewhere && findTrade([pair, pairUp(wasElsewhere, isElsewhere)]);
  const pairs = trade ? [...new Set([...trade.lost, pair, ...trade.won])] : [pair];
  return { change: (pairs[0] as Pair).change, pair, trade, findings: pairs.map((each) => judgeChange(each)) };
}

function toFinding(call: Call, score: Score): Finding {
  const about = { id: call.name, title: call.name };
  const variant = `${call.name}, ${score.label.expect}`;
  return named({ source: 'fixture', name: 'compare', ...about, variant }, fromResult(buildResult(about, call, score)));
}

/** The call's other moments, which ask for the opposite of its label: the first to fail, or else any. */
function scoreOpposite({ call, label }: LabelledCall, { moments }: Score): Score | undefined {
  if (label.expect === 'respond') return undefined;
  const opposite = OPPOSITE[label.expect];
  const recording = requireRecording(call);
  const slackSec = recording.thresholds.onsetSlackSec;
  const scores = findCutIns(recording)
    .filter(({ expect }) => expect === opposite)
    .filter(({ turn }) => !moments.some(({ onsetSec: at }) => at >= turn.start - slackSec && at <= turn.end + slackSec))
    .map(({ turn }) => scoreCall(call, { expect: opposite, at: turn.start }));
  return scores.find(({ status }) => status === 'fail') ?? scores.find(({ passed }) => passed);
}
