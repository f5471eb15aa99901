import { callTime, counted, percent, type Reliability, seconds } from '@hotato/base';
import {
  countBySeverity,
  type Incident,
  nameKind,
  nameTurn,
  type ResponseBound,
  type ResponseVerdict,
  type Takes,
  type Verdict,
  withBreakdown,
} from '@hotato/core';

/** What happened, in one sentence for each fault, and where if the moment was scripted. */
export function describeVerdict(verdict: Verdict): string {
  const { agentTurn } = verdict.moment;
  const verb = verdict.label.expect === 'respond' ? 'waited for' : 'cut into';
  return `${describeMoment(verdict)}${agentTurn === undefined ? '' : ` The caller ${verb} ${nameTurn(agentTurn)}.`}`;
}

function describeMoment({ moment, label }: Verdict): string {
  if (!moment.passed) return moment.reasons.join(' ');
  if (label.expect === 'respond') {
    const when =
      moment.responseGapSec === null
        ? `${seconds(moment.prematureStartSec ?? 0)} before`
        : `${seconds(moment.responseGapSec)} after`;
    return `The agent answered ${when} the caller finished at ${callTime(moment.callerTurnEndSec)} (allowed: ${seconds(label.within ?? 0)}).`;
  }
  if (moment.secondsToYield === null)
    return `The agent kept talking through the sound at ${callTime(moment.onsetSec)}.`;
  const bound = label.within === null ? '' : ` (allowed: ${seconds(label.within)})`;
  return `The agent stopped ${seconds(moment.secondsToYield)} after the caller cut in at ${callTime(moment.onsetSec)}${bound}.`;
}

export function describeWaits(
  { gapSec, waits: { length: waits }, longest, cutIn }: ResponseVerdict,
  bound: ResponseBound,
): string {
  if (cutIn) return `The caller only paused, and the agent cut in. ${cutIn.reasons.join(' ')}`;
  const { responseGapSec, prematureStartSec, windowEndSec, callerTurnEndSec } = longest;
  const allowed = `(allowed: ${seconds(bound.withinSec)})`;
  const waitedSec = windowEndSec - callerTurnEndSec;
  let worst = `caller waited ${seconds(waitedSec)} and got no answer`;
  if (responseGapSec !== null) worst = `agent took ${seconds(responseGapSec)} to answer`;
  else if (prematureStartSec && waitedSec === 0)
    worst = `agent answered ${seconds(prematureStartSec)} before the caller finished`;
  const text =
    bound.percentile === 100
      ? `The ${worst} ${allowed}.${waits > 1 ? ` That is the longest of ${waits} waits.` : ''}`
      : `Over ${counted(waits, 'wait')}, p${bound.percentile} is ${seconds(gapSec)} ${allowed}. At worst, the ${worst}.`;
  return withBreakdown(text, longest.breakdown);
}

export function nameIncident(incident: Incident): string {
  const { severity, span, confidence } = incident;
  const doubt = confidence === undefined ? '' : ` (mono, indicative, confidence ${percent(confidence)})`;
  return `${severity.toUpperCase()} ${nameKind(incident)} at ${callTime(span.start)}${doubt}`;
}

export function describeIncidents(incidents: readonly Incident[]): string {
  const { critical, warning } = countBySeverity(incidents);
  return incidents.length === 0 ? 'no incidents' : `${critical} critical, ${counted(warning, 'warning')}`;
}

export function describeReliability(
  { runs, passes, passAt1, passAtK, passCaretK, interval }: Reliability,
  passRate?: number,
): string {
  const needed = passRate === undefined ? '' : ` (needed: ${percent(passRate)})`;
  const yesOrNo = (holds: boolean): string => (holds ? 'yes' : 'no');
  return [
    `${passes} of ${runs} runs passed${needed}.`,
    `pass@1 ${percent(passAt1)} (95 % interval ${percent(interval.low)} to ${percent(interval.high)}),`,
    `pass@${runs} ${yesOrNo(passAtK)}, pass^${runs} ${yesOrNo(passCaretK)}.`,
  ].join(' ');
}

export function describeTakes({ reliability, passRate, counts, p50Sec, p95Sec }: Takes): string {
  return [
    describeReliability(reliability, passRate),
    counts.inconclusive > 0 && `${counts.inconclusive} had no verdict.`,
    p50Sec !== null && p95Sec !== null && `Times: p50 ${seconds(p50Sec)}, p95 ${seconds(p95Sec)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
