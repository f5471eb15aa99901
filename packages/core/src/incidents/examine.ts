import { seconds } from '@hotato/base';
import { adviseOn } from '../advice/advice.js';
import type { Stack } from '../advice/knobs.js';
import { breakDown } from '../breakdown/breakdown.js';
import { explainIncident } from '../breakdown/explain.js';
import { type Call, requireRecording } from '../call/call.js';
import type { Live } from '../call/live.js';
import { type Recording, ROLES } from '../call/recording.js';
import { type Attribution, findAttribution } from '../mono/attribution.js';
import { refuseMix } from '../mono/no-verdict.js';
import { separationDb } from '../speech/clarity.js';
import { findStartFrom, type Span } from '../speech/spans.js';
import { findAnswerDoubt } from '../turns/audio-doubts.js';
import { hintAtOrder, type OrderHint } from '../turns/channel-order.js';
import type { LeftOut } from '../turns/judge-moments.js';
import { DEFAULT_RESPONSE_SEC } from '../turns/label.js';
import { refuseLateness } from '../turns/lateness.js';
import { refuseReturnedVoice, refuseUnfinished } from '../turns/line-evidence.js';
import { refuseBreak, refuseLoss } from '../turns/loss.js';
import { refuseHoldOrBurst } from '../turns/packet-doubts.js';
import { REFUSALS, type Refusal } from '../turns/refusal.js';
import { findWaits } from '../turns/responses.js';
import { assessEcho } from '../turns/score.js';
import { findTurns, type Turns } from '../turns/turns.js';
import { warnOfCall } from '../turns/warnings.js';
import { findAgentSilences } from './agent-silences.js';
import { examineBreaks } from './broken-audio.js';
import { type CutIns, examineCutIns, type ReadMeaning } from './cut-ins.js';
import { findDistortions } from './distortion.js';
import { findLateGreeting } from './greeting.js';
import { type Incident, worstIncidentFirst } from './incident.js';
import { examineLine } from './line.js';
import { findSilences } from './mono.js';
import { examineAnswers } from './waits.js';

/** What a whole call shows when nobody has labelled it. */
export interface Examination {
  readonly mode: 'stereo' | 'mono';
  /** Worst first. */
  readonly incidents: readonly Incident[];
  /** Set where finding no incident would not show that there was none. */
  readonly refusal?: Refusal;
  readonly timesToYield: readonly number[];
  readonly responseGaps: readonly number[];
  readonly leftOut: readonly LeftOut[];
  readonly order?: OrderHint;
  /** Of a mix whose speakers are known. Its gaps stay out of `responseGaps`, which scores and trends are made of. */
  readonly attribution?: Attribution;
  readonly warnings: readonly string[];
}

const BREAKS: readonly Incident['kind'][] = ['dropout', 'cut-off', 'dead-air'];
const NOTHING = { incidents: [], timesToYield: [], responseGaps: [], leftOut: [] } as const;

/** Finds a call's incidents. Each that has a label is a failure of that label, judged as a matcher would judge it. */
export function examineCall(call: Call, readMeaning?: ReadMeaning): Examination {
  const recording = requireRecording(call);
  const turns = findTurns(recording, call.live);
  const warnings = warnOfCall(call, turns, {});
  if (recording.speech.isOneMix)
    return {
      ...NOTHING,
      mode: 'mono',
      incidents: findSilences(call).sort(worstIncidentFirst),
      refusal: refuseMix(call),
      attribution: findAttribution(call),
      warnings,
    };

  if (recording.clockFault)
    return { ...NOTHING, mode: 'stereo', refusal: REFUSALS.twoClocks(recording.clockFault), warnings };

  const cutIns = examineCutIns(call, turns, readMeaning);
  const rest = examineTheRest(call, turns, cutIns);
  const doubtBreak = ({ kind, span }: Incident): Refusal | undefined =>
    call.live && BREAKS.includes(kind) ? refuseBreak(call.live, span) : undefined;
  return {
    mode: 'stereo',
    incidents: [
      ...cutIns.incidents,
      ...rest.filter((incident) => !doubtBreak(incident)),
      ...findLateGreeting(call, turns),
      ...findDistortions(call),
      ...findEcho(recording, turns, call.stack),
    ].sort(worstIncidentFirst),
    refusal:
      refuseWholeCall(recording, turns) ??
      cutIns.refusals.find(({ isUnclear }) => isUnclear) ??
      (call.live &&
        (refuseUnfinished(call.live) ?? refuseStalls(call.live, turns) ?? rest.map(doubtBreak).find(Boolean))),
    timesToYield: cutIns.timesToYield,
    responseGaps: findWaits(recording, turns).flatMap(({ answered, waitedSec }) => (answered ? waitedSec : [])),
    leftOut: cutIns.leftOut,
    order: hintAtOrder(recording, turns, call.transcript),
    warnings,
  };
}

/** The waits and the breaks in the audio. A silence is told once, by its cause where that is known. */
function examineTheRest(call: Call, turns: Turns, { incidents, acknowledgements }: CutIns): Incident[] {
  const falseStops = incidents.flatMap(({ kind, failed }) => (kind === 'false-stop' && failed ? [failed] : []));
  const toldTurns = new Set([...falseStops.map(({ label }) => label.at), ...acknowledgements]);
  const asked = turns.caller.filter(({ start }) => !toldTurns.has(start));
  const onLine = call.live ? examineLine(call.live, call.stack) : [];
  // The line shows a break more surely than the audio, and a stall of the test caller makes breaks of its own.
  const seenOnLine = [...onLine.map(({ span }) => span), ...(call.live?.stalls ?? [])];
  const breaks = examineBreaks(call, turns).filter(({ span }) => !seenOnLine.some((seen) => touches(seen, span)));
  const causes = [
    ...falseStops.map(({ moment }) => ({ start: moment.talksUntilSec, end: moment.talksUntilSec })),
    ...[...onLine, ...breaks].map(({ span }) => span),
  ];
  const silences = findAgentSilences(requireRecording(call).speech.agent, turns.agent, asked).filter(
    ({ span }) =>
      !causes.some((cause) => touches(cause, { start: span.start, end: span.start })) && !isCallersSilence(call, span),
  );
  return [...examineAnswers(call, turns, asked), ...silences, ...onLine, ...breaks].map((incident) =>
    explainIncident(call, incident),
  );
}

/** The test caller stayed silent in case there was more, and nothing shows that the agent was at work meanwhile. */
const isCallersSilence = (call: Call, span: Span): boolean =>
  call.live?.lingers?.some((linger) => touches(linger, span)) === true && !breakDown(call, span)?.cause;

const SAME_TIME_SEC = 0.05;
const touches = (one: Span, other: Span): boolean =>
  one.start <= other.end + SAME_TIME_SEC && other.start <= one.end + SAME_TIME_SEC;

/** A fault of the line at a change of turn may hide an incident. One in the middle of a long turn does not. */
function refuseStalls(live: Live, { agent, caller }: Turns): Refusal | undefined {
  const waits = [{ start: 0, end: 0 }, ...caller].map(({ start, end }) => ({
    start,
    end: Math.max(end, findStartFrom(agent, end)),
  }));
  return waits
    .map(
      (wait) =>
        refuseLateness(live, wait) ??
        refuseHoldOrBurst(live, wait) ??
        refuseLoss(live, wait) ??
        refuseReturnedVoice(live, wait),
    )
    .find(Boolean);
}

function findEcho(recording: Recording, { agent: [first] }: Turns, stack: Stack): Incident[] {
  const { suspected, lagSec } = assessEcho(recording);
  if (!suspected || !first) return [];
  const detail = `The caller's channel carries the agent's own voice, ${seconds(lagSec)} late. An agent can take that for an interruption.`;
  const span = { start: first.start, end: Math.min(first.end, first.start + 4) };
  return [{ kind: 'echo-suspected', severity: 'warning', span, sizeSec: 0, detail, advice: adviseOn('echo', stack) }];
}

function refuseWholeCall(recording: Recording, turns: Turns): Refusal | undefined {
  const { speech, thresholds } = recording;
  const silent = ROLES.find((role) => speech[role].spans.length === 0);
  if (silent) return REFUSALS.silentParty(silent);
  if (speech.agentVoice === 'none') return REFUSALS.noVoice();
  const separations = turns.caller.map((turn) => ({ at: turn.start, db: separationDb(speech.agent, turn) }));
  const noisy = separations.filter(({ db }) => db < thresholds.minSeparationDb);
  if (noisy[0]) return REFUSALS.tooNoisy(noisy[0].at, noisy[0].db);
  return findAnswerDoubt(recording, turns, turns.caller, DEFAULT_RESPONSE_SEC);
}
