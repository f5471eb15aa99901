import {
  type Call,
  type ExitCode,
  findCutIns,
  type Label,
  type Result,
  recordingOf,
  resultOf,
  type Score,
  scoreCall,
} from '@hotato/core';
import { type Change, type Pair, pairUp } from './pair.js';
import { findTrade, OPPOSITE, type Trade } from './trade.js';
import { trialOfResult } from './trial.js';
import { warningsOf } from './warnings.js';

export interface Take {
  readonly call: Call;
  readonly label: Label;
}

export interface Compared {
  /** That of `pair`, unless there is a trade. */
  readonly change: Change;
  readonly pair: Pair;
  readonly before: Result;
  readonly after: Result;
  readonly trade?: Trade;
  readonly warnings: readonly string[];
  readonly exitCode: ExitCode;
}

const EXIT_CODES: Partial<Record<Change, ExitCode>> = { fixed: 0, still_pass: 0, not_scorable: 2 };

/** Judges two takes by one label. A fix does not count if the call's other moments paid for it. */
export function compareTakes(earlier: Take, later: Take): Compared {
  const [before, after] = [earlier, later].map(({ call, label }) => resultFor(call, scoreCall(call, label))) as [
    Result,
    Result,
  ];
  const pair = pairOf(before, after);
  const [wasElsewhere, isElsewhere] = [oppositeIn(earlier, before.score), oppositeIn(later, after.score)];
  const trade = wasElsewhere && isElsewhere && findTrade([pair, pairOf(wasElsewhere, isElsewhere)]);
  const change = !trade ? pair.change : (trade.lost[0] as Pair).change;
  return { change, pair, before, after, trade, warnings: warningsOf([pair]), exitCode: EXIT_CODES[change] ?? 1 };
}

const resultFor = (call: Call, score: Score): Result => resultOf({ id: call.name, title: call.name }, call, score);

const pairOf = (before: Result, after: Result): Pair =>
  pairUp(trialOfResult('compare', before), trialOfResult('compare', after));

/** The call's other moments, which ask for the opposite of its label: the first to fail, or else any. */
function oppositeIn({ call, label }: Take, { moments }: Score): Result | undefined {
  if (label.expect === 'respond') return undefined;
  const opposite = OPPOSITE[label.expect];
  const recording = recordingOf(call);
  const slackSec = recording.thresholds.onsetSlackSec;
  const scores = findCutIns(recording)
    .filter(({ expect }) => expect === opposite)
    .filter(({ turn }) => !moments.some(({ onsetSec: at }) => at >= turn.start - slackSec && at <= turn.end + slackSec))
    .map(({ turn }) => scoreCall(call, { expect: opposite, at: turn.start }));
  const score = scores.find(({ status }) => status === 'fail') ?? scores.find(({ passed }) => passed);
  return score && resultFor(call, score);
}
