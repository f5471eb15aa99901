import { counted, rounded, seconds } from '@hotato/base';
import { adviseOn } from '../advice/advice.js';
import { type Call, requireRecording } from '../call/call.js';
import type { Recording } from '../call/recording.js';
import { type Break, findBreaks } from '../speech/breaks.js';
import { findRegularHoles } from '../speech/regular-holes.js';
import { bridge, indexAfter, lengthOf, type Span, spanFrom, totalLength, within } from '../speech/spans.js';
import { BREAKS } from '../tuning.js';
import { DEAD_AIR_SEC } from '../turns/responses.js';
import { assessEcho } from '../turns/score.js';
import type { Turns } from '../turns/turns.js';
import type { Incident } from './incident.js';

/** A dropout that takes this much from the caller is critical. */
export const CRITICAL_LOSS_SEC = 0.5;

/** Where the agent's audio breaks off in mid-sound, and the caller did nothing to stop it. */
export function examineBreaks(call: Call, turns: Turns): Incident[] {
  const recording = requireRecording(call);
  const { speech, thresholds } = recording;
  if (speech.agentVoice !== 'heard') return [];
  const isBrief = (gap: Break): boolean => lengthOf(gap) < thresholds.wordGapSec;
  const breaks = findBreaks(speech.agent).filter((gap) => isBrief(gap) || !mayBeForCaller(recording, turns, gap));
  const isHole = (gap: Break): boolean =>
    gap.resumes && lengthOf(gap) < DEAD_AIR_SEC && (isBrief(gap) || within(turns.caller, gap).length === 0);
  const shallow = turns.agent.flatMap((turn) => findRegularHoles(speech.agent.channel, turn));
  const holes = [...breaks.filter(isHole), ...shallow.filter((hole) => within(breaks, hole).length === 0)];
  const dropouts = findDropouts(
    call,
    holes.sort((one, other) => one.start - other.start),
  );
  const ends = isAbruptVoice(recording, breaks.filter(isBrief), dropouts) ? [] : breaks.filter((gap) => !isHole(gap));
  return [...dropouts, ...ends.flatMap((gap) => toCutOff(call, turns, gap) ?? [])];
}

/** Whether the voice often makes brief breaks of its own, away from any dropout. */
function isAbruptVoice({ speech }: Recording, brief: readonly Span[], dropouts: readonly Incident[]): boolean {
  const { sameDropoutSec, ownEdges, ownEdgeEverySec } = BREAKS;
  const isInDropout = ({ start, end }: Span): boolean =>
    dropouts.some(({ span }) => start < span.end + sameDropoutSec && end > span.start - sameDropoutSec);
  const own = brief.filter((gap) => !isInDropout(gap));
  return own.length >= Math.max(ownEdges, totalLength(speech.agent.spans) / ownEdgeEverySec);
}

/** A question that was over before the agent began is not what stopped it. */
function mayBeForCaller({ speech, thresholds }: Recording, turns: Turns, { start }: Span): boolean {
  const turn = turns.agent[indexAfter(turns.agent, start - thresholds.wordGapSec)];
  const from = Math.max(turn?.start ?? 0, start - BREAKS.stopForCallerSec);
  return within(speech.caller.spans, { start: from, end: start }).length > 0;
}

function findDropouts({ stack }: Call, holes: readonly Span[]): Incident[] {
  return bridge(holes, BREAKS.sameDropoutSec).flatMap((span): Incident[] => {
    const own = within(holes, span);
    const sizeSec = totalLength(own);
    const isChoppy = own.length >= BREAKS.minHoles && sizeSec >= BREAKS.minLossSec;
    if (!isChoppy && own.every((hole) => lengthOf(hole) < BREAKS.loneHoleSec)) return [];
    const severity = sizeSec >= CRITICAL_LOSS_SEC ? 'critical' : 'warning';
    const detail = describeDropout(own.length, sizeSec);
    return [{ kind: 'dropout', severity, span, sizeSec, detail, advice: adviseOn('dropout', stack) }];
  });
}

export const describeDropout = (count: number, sizeSec: number): string =>
  `The agent's audio ran dry in mid-sound, which left ${counted(count, 'hole')} of ${seconds(sizeSec)} in all.`;

function toCutOff(call: Call, turns: Turns, { start }: Span): Incident | undefined {
  const recording = requireRecording(call);
  const { speech, thresholds, knownUntilSec } = recording;
  const [agentSec = knownUntilSec, callerSec = knownUntilSec] = [
    spanFrom(speech.agent.spans, start + thresholds.minSpeechSec),
    spanFrom(turns.caller, start),
  ].map((next) => next?.start);
  const sizeSec = rounded(Math.max(0, Math.min(agentSec, callerSec) - start));
  const isEcho = assessEcho(recording).suspected;
  // A caller who answers at once had heard a whole sentence, and one who hangs up ends the recording.
  const startsOver = isEcho && agentSec < callerSec;
  if (sizeSec < (startsOver ? thresholds.wordGapSec : thresholds.minStopSec)) return undefined;
  // The caller's channel may have recorded nothing, and not even what stopped the agent.
  if (!isEcho && turns.caller.length === 0) return undefined;
  const cause = isEcho
    ? "The caller's channel held only the agent's own echo, which it may have taken for an interruption."
    : 'The caller had said nothing.';
  return {
    kind: 'cut-off',
    severity: isEcho || sizeSec >= DEAD_AIR_SEC ? 'critical' : 'warning',
    span: { start, end: start + Math.min(sizeSec, DEAD_AIR_SEC) },
    sizeSec,
    detail: `The agent's reply broke off in mid-sound, and ${seconds(sizeSec)} of silence followed. ${cause}`,
    advice: adviseOn(isEcho ? 'echo' : 'broken-reply', call.stack),
  };
}
