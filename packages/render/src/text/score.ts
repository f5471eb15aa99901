import { counted, oneLine, paragraphs, seconds } from '@hotato/base';
import type {
  Advice,
  JudgedMoment,
  Refusal,
  ResponseBound,
  ResponseVerdict,
  Score,
  Timeline,
  Verdict,
} from '@hotato/core';
import { drawTimeline } from './timeline.js';

const MAX_LISTED = 5;
const FADED =
  "Its voice faded out and was not cut off, so this may be the agent's own pause between sentences. If so, raise the minStopSec threshold.";

/** What happened, in one sentence for each fault. */
export function headlineOf({ moment, label }: Verdict): string {
  if (!moment.passed) return moment.reasons.join(' ');
  if (label.expect === 'respond') {
    const when =
      moment.responseGapSec === null
        ? `${seconds(moment.prematureStartSec ?? 0)} before`
        : `${seconds(moment.responseGapSec)} after`;
    return `The agent answered ${when} the caller finished at ${seconds(moment.callerTurnEndSec)} (allowed: ${seconds(label.within ?? 0)}).`;
  }
  if (moment.secondsToYield === null) return `The agent kept talking through the sound at ${seconds(moment.onsetSec)}.`;
  const bound = label.within === null ? '' : ` (allowed: ${seconds(label.within)})`;
  return `The agent stopped ${seconds(moment.secondsToYield)} after the caller cut in at ${seconds(moment.onsetSec)}${bound}.`;
}

/** What happened, how far off it was, a picture of it, and the next step. */
export function explainScore(score: Score, timeline: Timeline | null): string {
  if (score.status === 'not-scorable') return paragraphs(explainRefusal(score), listNotes(score));
  const { moment, advice } = score;
  return paragraphs(
    [headlineOf(score), ...remarksOn(moment)].join('\n'),
    timeline && drawMoment(moment, timeline),
    listOthers(score),
    listNotes(score),
    advice && explainAdvice(advice),
  );
}

export function drawMoment(moment: JudgedMoment, timeline: Timeline): string {
  const end = Math.max(moment.callerTurnEndSec, Math.min(moment.talksUntilSec, moment.windowEndSec));
  return drawTimeline(timeline, { start: moment.onsetSec, end });
}

export function explainRefusal({ reason, nextStep }: Refusal): string {
  return `Not scorable: ${oneLine(reason)}\nNext: ${nextStep}`;
}

export function headlineOfResponses({ gapSec, waits, longest }: ResponseVerdict, bound: ResponseBound): string {
  const allowed = `(allowed: ${seconds(bound.withinSec)})`;
  const worst = longest.answered
    ? `The agent took ${seconds(longest.waitedSec)} to answer`
    : `The caller waited ${seconds(longest.waitedSec)} and got no answer`;
  return bound.percentile === 100
    ? `${worst} ${allowed}.${waits.length > 1 ? ` That is the longest of ${waits.length} waits.` : ''}`
    : `Over ${counted(waits.length, 'wait')}, p${bound.percentile} is ${seconds(gapSec)} ${allowed}. At worst, ${worst.replace('The', 'the')}.`;
}

export function drawLongestWait({ longest: { callerTurn, waitedSec } }: ResponseVerdict, timeline: Timeline): string {
  return drawTimeline(timeline, { start: callerTurn.end, end: callerTurn.end + waitedSec });
}

export function explainResponses(verdict: ResponseVerdict, bound: ResponseBound, timeline: Timeline): string {
  return paragraphs(
    headlineOfResponses(verdict, bound),
    drawLongestWait(verdict, timeline),
    listWarnings(verdict.warnings).join('\n'),
    verdict.advice && explainAdvice(verdict.advice),
  );
}

export function listWarnings(warnings: readonly string[]): string[] {
  return warnings.map((warning) => `Warning: ${oneLine(warning)}`);
}

export function remarksOn({ faults, ending, boundarySensitive }: JudgedMoment): string[] {
  const endingRemark = ending === 'faded' ? FADED : 'Its voice was cut off in mid-sound.';
  return [
    ...(faults.includes('false-stop') ? [endingRemark] : []),
    ...(faults.includes('slow-yield')
      ? [ending === 'faded' ? 'Its voice faded out, so it may only have finished its sentence.' : endingRemark]
      : []),
    ...(boundarySensitive ? ['This is within one 10 ms frame of the bound.'] : []),
  ];
}

function listOthers({ moments, moment }: Verdict): string | undefined {
  if (moments.length === 1) return undefined;
  const failed = moments.filter(({ passed }) => !passed);
  const others = failed
    .filter((other) => other !== moment)
    .map(({ onsetSec, reasons }) => `Also at ${seconds(onsetSec)}: ${reasons.join(' ')}`);
  return [`${failed.length} of the ${moments.length} moments judged failed.`, ...shortened(others)].join('\n');
}

export function listNotes({ leftOut, warnings }: Score): string {
  const left = leftOut.map(({ onsetSec, reason }) => `Left out at ${seconds(onsetSec)}: ${reason}`);
  return [...shortened(left), ...listWarnings(warnings)].join('\n');
}

function shortened(lines: readonly string[]): readonly string[] {
  return lines.length > MAX_LISTED ? [...lines.slice(0, MAX_LISTED), `And ${lines.length - MAX_LISTED} more.`] : lines;
}

export function explainAdvice({ knob, detail, problem }: Advice): string {
  if (!knob) return `Try: ${detail}`;
  const stack = knob.stack === 'generic' ? '' : ` (${knob.stack})`;
  return `${problem === 'echo' ? `${detail}\n` : ''}Try${stack}: ${knob.direction} ${knob.parameter}. Risk: ${knob.tradeOff}.`;
}
