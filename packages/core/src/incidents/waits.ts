import { counted, rounded, seconds } from '@hotato/base';
import { adviseOn } from '../advice/advice.js';
import { type Call, recordingOf } from '../call/call.js';
import { endingAt } from '../speech/readings.js';
import { indexAfter, lengthOf, type Span, spanFrom, totalLength } from '../speech/spans.js';
import { floorAt, type Turn } from '../turns/floor.js';
import { judgeTurn } from '../turns/judge-moments.js';
import { DEFAULT_RESPONSE_SEC } from '../turns/label.js';
import { isRefusal } from '../turns/refusal.js';
import { DEAD_AIR_SEC } from '../turns/responses.js';
import type { Turns } from '../turns/turns.js';
import { ORDINARY_OVERLAP_SEC } from '../turns/verdict.js';
import type { Incident, Severity } from './incident.js';
import { needsAnswer } from './last-words.js';

const CRITICAL_TALK_OVER_SEC = 1;
/** A caller who goes on sooner may only have paused, as in reading out a number. */
const LONGEST_PAUSE_SEC = 3;

/** A wait that is too long, before it is known whether the caller had to ask again. */
interface LongWait {
  readonly span: Span;
  readonly told: Pick<Incident, 'detail' | 'failed' | 'advice'>;
  readonly turn: Turn;
  /** When the agent next speaks. Waits that share it are one silence of the agent's. */
  readonly answerSec: number;
}

/** Where the agent started over one of these turns of the caller's, or left it waiting. */
export function examineAnswers(call: Call, turns: Turns, asked: readonly Turn[]): Incident[] {
  const overlaps: Incident[] = [];
  const silences: LongWait[][] = [];
  for (const turn of asked) {
    const label = {
      expect: 'respond',
      at: turn.start,
      within: DEFAULT_RESPONSE_SEC,
      maxTalkOver: ORDINARY_OVERLAP_SEC,
    } as const;
    const moment = judgeTurn(recordingOf(call), turns, turn, label, call.live);
    if (isRefusal(moment)) continue;
    const { talkOverSec, prematureStartSec, windowEndSec } = moment;
    for (const [index, fault] of moment.faults.entries()) {
      const told = {
        detail: moment.reasons[index] as string,
        failed: { label, moment },
        advice: adviseOn(fault, call.stack),
      };
      if (fault === 'early-start') {
        const span = { start: rounded(turn.end - (prematureStartSec ?? 0)), end: turn.end };
        const severity = talkOverSec > CRITICAL_TALK_OVER_SEC ? 'critical' : 'warning';
        overlaps.push({ ...told, kind: 'talk-over', severity, span, sizeSec: talkOverSec });
        continue;
      }
      const span = { start: turn.end, end: windowEndSec };
      const answerSec = spanFrom(turns.agent, turn.end)?.start ?? Infinity;
      if (silences.at(-1)?.[0]?.answerSec !== answerSec) silences.push([]);
      silences.at(-1)?.push({ told, span, turn, answerSec });
    }
  }
  return [...overlaps, ...silences.flatMap((waits) => toIncident(call, turns, waits) ?? [])];
}

/** One silence of the agent's is one incident, however often the caller asks. */
function toIncident(call: Call, turns: Turns, all: readonly LongWait[]): Incident | undefined {
  const last = all.at(-1) as LongWait;
  if (last.answerSec === Infinity) return toFinalSilence(call, turns, all);
  const isAnswered = (wait: LongWait): boolean => wait.span.end >= wait.answerSec;
  const waits = all.filter((wait) => isAnswered(wait) || lengthOf(wait.span) >= LONGEST_PAUSE_SEC);
  const sizeSec = totalLength(waits.map(({ span }) => span));
  if (sizeSec < DEAD_AIR_SEC)
    return isAnswered(last)
      ? { ...last.told, span: last.span, sizeSec: lengthOf(last.span), kind: 'latency-spike', severity: 'warning' }
      : undefined;
  const [
    {
      told: first,
      span: { start },
    },
    {
      span: { end },
    },
  ] = [waits[0], waits.at(-1)] as [LongWait, LongWait];
  const severity = waits.some((wait) => lengthOf(wait.span) >= DEAD_AIR_SEC) ? 'critical' : 'warning';
  const again = `They spoke again, and waited ${seconds(sizeSec)} in all before the agent did.`;
  const detail = waits.length > 1 ? `${first.detail} ${again}` : first.detail;
  return {
    ...first,
    kind: 'dead-air',
    severity,
    span: { start, end },
    sizeSec,
    detail,
  };
}

function toFinalSilence(call: Call, turns: Turns, waits: readonly LongWait[]): Incident | undefined {
  const { turn, told: first } = waits[0] as LongWait;
  const span = { start: turn.end, end: recordingOf(call).knownUntilSec };
  const sizeSec = lengthOf(span);
  const later = turns.caller.length - indexAfter(turns.caller, turn.end);
  const severity = sizeSec < DEAD_AIR_SEC ? undefined : rateFinalSilence(call, turns, waits);
  if (!severity) return undefined;
  const sentences = [
    first.detail,
    `The agent never spoke again${later > 0 ? `, though the caller did ${later === 1 ? 'once more' : counted(later, 'more time')}` : ''}.`,
    ...(severity === 'warning' ? ['That is no fault if the caller had said goodbye.'] : []),
  ];
  const advice = adviseOn('went-silent', call.stack);
  return { ...first, kind: 'dead-air', severity, span, sizeSec, detail: sentences.join(' '), advice };
}

/** A recording may run on after a goodbye, but a test caller stays on only to be answered. */
function rateFinalSilence(call: Call, turns: Turns, waits: readonly LongWait[]): Severity | undefined {
  const { speech, knownUntilSec } = recordingOf(call);
  if (call.live) return 'critical';
  const open = waits.filter(({ turn }) => needsAnswer(call, turn) !== false);
  const wasAskedAgain = ({ span }: LongWait): boolean => span.end < knownUntilSec;
  if (open.some((wait) => wasAskedAgain(wait) || needsAnswer(call, wait.turn))) return 'critical';
  if (waits.some((wait) => wasAskedAgain(wait) && lengthOf(wait.span) >= DEAD_AIR_SEC)) return 'critical';
  const [wait] = open;
  if (!wait) return waits.filter(wasAskedAgain).length > 1 ? 'warning' : undefined;
  const lastTurn = turns.agent.at(-1);
  const hasAnswered =
    lastTurn !== undefined && turns.agent.length > 1 && (turns.caller[0] as Turn).end <= lastTurn.start;
  const wasCutShort =
    lastTurn !== undefined &&
    floorAt(turns.agent, wait.turn.start).state === 'speaking' &&
    endingAt(speech.agent, lastTurn.end) === 'cut';
  return hasAnswered && !wasCutShort ? 'warning' : 'critical';
}

/** Long silences between two turns of the agent's, in which the caller asked nothing. */
export function findAgentSilences(agent: readonly Turn[], asked: readonly Turn[]): Incident[] {
  return agent.slice(1).flatMap(({ start: end }, index): Incident[] => {
    const { end: start } = agent[index] as Turn;
    const sizeSec = rounded(end - start);
    if (sizeSec < DEAD_AIR_SEC || (spanFrom(asked, start)?.start ?? Infinity) < end) return [];
    const detail = `Nobody spoke for ${seconds(sizeSec)} between two turns of the agent. It may have been working, or waiting for the caller.`;
    return [{ kind: 'dead-air', severity: 'warning', span: { start, end }, sizeSec, detail, advice: null }];
  });
}
