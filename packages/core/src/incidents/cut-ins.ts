import { rounded, seconds } from '@hotato/base';
import { adviseOn } from '../advice/advice.js';
import { type Call, requireRecording } from '../call/call.js';
import type { Recording } from '../call/recording.js';
import { diesAway } from '../speech/breaks.js';
import { findStartFrom, lengthOf, spanFrom, within } from '../speech/spans.js';
import type { Turn } from '../turns/floor.js';
import type { LeftOut } from '../turns/judge-moments.js';
import { judgeTurn } from '../turns/judge-turn.js';
import { DEFAULT_WITHIN_SEC, type ResolvedLabel, resolveLabel } from '../turns/label.js';
import { cueAt } from '../turns/line-evidence.js';
import { isRefusal, type Refusal } from '../turns/refusal.js';
import { DEAD_AIR_SEC } from '../turns/responses.js';
import { findCutIns, type Turns } from '../turns/turns.js';
import type { Fault, JudgedMoment } from '../turns/verdict.js';
import { type Incident, worstIncidentFirst } from './incident.js';

export interface CutIns {
  readonly incidents: Incident[];
  readonly timesToYield: number[];
  readonly leftOut: LeftOut[];
  readonly refusals: Refusal[];
  /** When each short sound began through which the agent finished its sentence. It asks for no answer. */
  readonly acknowledgements: number[];
}

/** What the caller's words ask of the agent. */
export interface Meaning {
  readonly expect: 'yield' | 'hold';
  /** The command or the acknowledgement. It is from a fixed list, and so safe to show. */
  readonly words: string;
  /** False for a "yes" that may answer a question, and for a command that may have been misheard. */
  readonly isSure: boolean;
}

export type ReadMeaning = (turn: Turn) => Meaning | undefined;

/** A caller who tries again this soon is still making the same attempt. */
const RETRY_SEC = 2;

/** What went wrong where the caller began while the agent had the floor. */
export function examineCutIns(call: Call, turns: Turns, readMeaning?: ReadMeaning): CutIns {
  const [recording, { live, stack }] = [requireRecording(call), call];
  const { thresholds } = recording;
  const found: CutIns = { incidents: [], timesToYield: [], leftOut: [], refusals: [], acknowledgements: [] };
  for (const { turn, expect } of findCutIns(recording, turns)) {
    // A script says what its sound meant. Otherwise its words may, or else only its length.
    const cue = cueAt(live, turn.start, thresholds);
    const bySound = (cue?.expect ?? expect) === 'hold' ? 'hold' : 'yield';
    const meaning = cue ? undefined : readMeaning?.(turn);
    const isInterruption = (meaning?.expect ?? bySound) === 'yield';
    const labelAs = (wanted: Meaning['expect']): ResolvedLabel & { at: number } => ({
      ...resolveLabel({ expect: wanted }),
      at: turn.start,
    });
    // Words never change a time, so the times are those of the moments that are interruptions by their sound.
    const timed = judgeTurn(recording, turns, turn, labelAs(bySound), live);
    if (bySound === 'yield' && !isRefusal(timed) && timed.secondsToYield !== null)
      found.timesToYield.push(timed.secondsToYield);
    const label = labelAs(meaning?.expect ?? bySound);
    const moment = label.expect === bySound ? timed : judgeTurn(recording, turns, turn, label, live);
    if (isRefusal(moment)) {
      found.leftOut.push({ onsetSec: turn.start, reason: moment.reason });
      found.refusals.push(moment);
      continue;
    }
    // Starting again over the caller is found with the answers, as a talk-over.
    if (moment.faults.every((fault) => fault === 'early-start')) continue;
    if (!isInterruption && !cue && endsBeforeALongWait(recording, turns, turn, moment)) {
      found.acknowledgements.push(turn.start);
      continue;
    }
    // An agent may simply reach the end of its reply during a long run of acknowledgements.
    if (!isInterruption && bySound === 'yield' && moment.ending !== 'cut') continue;
    const finding = isInterruption
      ? bargeIn(turn, moment, meaning)
      : falseStop(recording, turns, turn, moment, meaning);
    if (finding)
      add(found.incidents, {
        ...finding,
        failed: { label, moment },
        advice: adviseOn(moment.faults[0] as Fault, stack),
      });
  }
  return found;
}

/** As before a transfer or a tool's work: the sentence dies away, and the line rings or stays silent for long. */
function endsBeforeALongWait({ speech }: Recording, turns: Turns, turn: Turn, moment: JudgedMoment): boolean {
  const stopSec = moment.talksUntilSec;
  const agentNext = findStartFrom(turns.agent, stopSec);
  const rings =
    within(
      speech.agent.others.filter(({ kind }) => kind === 'tone'),
      { start: stopSec, end: agentNext },
    ).length > 0;
  const isNext = agentNext < findStartFrom(turns.caller, turn.end);
  const hasFinished = moment.ending === 'faded' || diesAway(speech.agent, stopSec);
  return hasFinished && isNext && (rings || agentNext - stopSec >= DEAD_AIR_SEC);
}

type Finding = Omit<Incident, 'failed' | 'advice'>;

function bargeIn(turn: Turn, moment: JudgedMoment, meaning?: Meaning): Finding {
  const sizeSec = moment.secondsToYield ?? moment.talkOverSec;
  const isLong = lengthOf(turn) > DEFAULT_WITHIN_SEC && sizeSec > DEFAULT_WITHIN_SEC;
  const isSure = isLong || meaning?.isSure;
  const doubt = meaning
    ? 'The word was recognised from a short sound, and may have been misheard.'
    : `The caller spoke for only ${seconds(lengthOf(turn))}, and may just have been agreeing.`;
  const said = meaning ? [`The caller said "${meaning.words}".`] : [];
  return {
    kind: 'barge-in',
    severity: isSure ? 'critical' : 'warning',
    span: { start: turn.start, end: Math.max(turn.end, Math.min(moment.talksUntilSec, moment.windowEndSec)) },
    detail: [...said, ...moment.reasons, ...(isSure ? [] : [doubt])].join(' '),
    sizeSec,
    otherwise: isSure || moment.didYield ? undefined : 'hold',
  };
}

function falseStop(
  { knownUntilSec }: Recording,
  turns: Turns,
  turn: Turn,
  moment: JudgedMoment,
  meaning?: Meaning,
): Finding | undefined {
  // Only the line shows this one: the agent cleared its audio, and spoke again at once.
  if (!moment.didYield)
    return {
      kind: 'false-stop',
      severity: 'warning',
      span: { start: turn.start, end: turn.end },
      detail: moment.reasons.join(' '),
      sizeSec: 0,
    };
  const stopSec = moment.talksUntilSec;
  const [agentNext = Infinity, callerNext = Infinity] = [
    spanFrom(turns.agent, stopSec),
    spanFrom(turns.caller, turn.end),
  ].map((next) => next?.start);
  const hasFinished = moment.ending === 'faded' && agentNext >= callerNext;
  // The stop belongs to the caller's next sound, or the agent had said all it had to say.
  if (callerNext < stopSec || hasFinished) return undefined;
  const silentSec = rounded(Math.min(agentNext, callerNext, knownUntilSec) - Math.max(stopSec, turn.end));
  const isSure = meaning && (meaning.isSure || moment.ending === 'cut');
  const sound = isSure ? `a mere "${meaning.words}"` : `a sound of ${seconds(lengthOf(turn))}`;
  const brokeOff = `The agent ${moment.ending === 'cut' ? 'broke off' : 'fell silent'} ${seconds(moment.secondsToYield ?? 0)} after ${sound}`;
  const doubt =
    ' Only you can know what the sound meant: for "mhm" it should have held, and for "stop" it was right to yield.';
  return {
    kind: 'false-stop',
    severity: silentSec >= DEAD_AIR_SEC ? 'critical' : 'warning',
    span: { start: turn.start, end: Math.max(turn.end, stopSec) + Math.min(silentSec, DEAD_AIR_SEC) },
    detail: `${brokeOff}, and ${seconds(silentSec)} of silence followed.${isSure ? '' : doubt}`,
    sizeSec: silentSec,
    otherwise: isSure ? undefined : 'yield',
  };
}

/** Repeated tries against one turn of the agent are one incident: the worst of them. */
function add(incidents: Incident[], next: Incident): void {
  const last = incidents.at(-1);
  const isRetry =
    last?.failed &&
    next.failed &&
    last.failed.moment.talksUntilSec === next.failed.moment.talksUntilSec &&
    next.span.start - last.failed.moment.callerTurnEndSec < RETRY_SEC;
  if (!last || !isRetry) incidents.push(next);
  else if (worstIncidentFirst(next, last) < 0) incidents[incidents.length - 1] = next;
}
