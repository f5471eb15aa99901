import { addToGroup, counted, rounded, seconds } from '@hotato/base';
import { adviseOn } from '../advice/advice.js';
import { type Call, requireRecording } from '../call/call.js';
import { findStartFrom, lengthOf, type Span, totalLength, within } from '../speech/spans.js';
import { WAITS } from '../tuning.js';
import type { Turn } from '../turns/floor.js';
import { judgeTurn } from '../turns/judge-turn.js';
import { DEFAULT_RESPONSE_SEC } from '../turns/label.js';
import { isRefusal } from '../turns/refusal.js';
import { DEAD_AIR_SEC, waitAfter } from '../turns/responses.js';
import type { Turns } from '../turns/turns.js';
import { type Fault, ORDINARY_OVERLAP_SEC } from '../turns/verdict.js';
import type { Incident } from './incident.js';
import { rateFinalSilence, type SilenceAfterTurn } from './last-words.js';

const CRITICAL_TALK_OVER_SEC = 1;

type Failure = Pick<Required<Incident>, 'detail' | 'failed' | 'advice'>;

interface JudgedPause extends SilenceAfterTurn {
  /** Set if it is too long by itself. */
  readonly failure?: Failure;
}

/** Where the agent started over one of these turns of the caller's, or left it waiting. */
export function examineAnswers(call: Call, turns: Turns, asked: readonly Turn[]): Incident[] {
  const recording = requireRecording(call);
  const statics = recording.speech.agent.others.filter(({ kind }) => kind === 'static');
  const talkOvers: Incident[] = [];
  /** The waits in each silence of the agent's, by when that ends. */
  const silences = new Map<number, JudgedPause[]>();
  for (const turn of asked) {
    const failures = judgeAsQuestion(call, turns, turn);
    const early = failures.get('early-start');
    if (early) talkOvers.push(toTalkOver(early));
    const waitedSec = waitAfter(recording, turns, turn)?.waitedSec ?? 0;
    const wait = { start: turn.end, end: rounded(turn.end + waitedSec), turn, failure: failures.get('slow-response') };
    // Static is the answer, garbled, and is an incident of its own.
    if (waitedSec < WAITS.minSec || within(statics, wait).length > 0) continue;
    const answerSec = findStartFrom(turns.agent, turn.end);
    addToGroup(silences, answerSec, wait);
  }
  const unanswered = [...silences].flatMap(
    ([answerSec, waits]) =>
      (answerSec === Infinity ? toFinalSilence(call, turns, waits) : toLateAnswer(call, waits, answerSec)) ?? [],
  );
  return [...talkOvers, ...unanswered];
}

function judgeAsQuestion(call: Call, turns: Turns, turn: Turn): Map<Fault, Failure> {
  const label = {
    expect: 'respond',
    at: turn.start,
    within: DEFAULT_RESPONSE_SEC,
    maxTalkOver: ORDINARY_OVERLAP_SEC,
  } as const;
  const moment = judgeTurn(requireRecording(call), turns, turn, label, call.live);
  if (isRefusal(moment)) return new Map();
  return new Map(
    moment.faults.map((fault, index) => [
      fault,
      { detail: moment.reasons[index] as string, failed: { label, moment }, advice: adviseOn(fault, call.stack) },
    ]),
  );
}

function toTalkOver(failure: Failure): Incident {
  const { talkOverSec, prematureStartSec, callerTurnEndSec: end } = failure.failed.moment;
  const severity = talkOverSec > CRITICAL_TALK_OVER_SEC ? 'critical' : 'warning';
  const span = { start: rounded(end - (prematureStartSec ?? 0)), end };
  return { ...failure, kind: 'talk-over', severity, span, sizeSec: talkOverSec };
}

const toSpan = (waits: readonly Span[]): Span => ({ start: (waits[0] as Span).start, end: (waits.at(-1) as Span).end });

const areManyTries = (waits: readonly JudgedPause[], span: Span): boolean =>
  waits.length >= WAITS.manyTries && lengthOf(span) >= WAITS.manyTriesSec;

/** One silence of the agent's is one incident, however often the caller asks. */
function toLateAnswer(call: Call, all: readonly JudgedPause[], answerSec: number): Incident | undefined {
  const last = all.at(-1) as JudgedPause;
  const keepsAsking = areManyTries(all, toSpan(all));
  const isLong = (wait: JudgedPause): boolean => wait.end >= answerSec || lengthOf(wait) >= WAITS.longestPauseSec;
  const waits = keepsAsking ? all : all.filter((wait) => wait.failure && isLong(wait));
  const sizeSec = totalLength(waits);
  if (!keepsAsking && sizeSec < DEAD_AIR_SEC) {
    if (!last.failure || last.end < answerSec) return undefined;
    return {
      ...last.failure,
      kind: 'latency-spike',
      severity: 'warning',
      span: toSpan([last]),
      sizeSec: lengthOf(last),
    };
  }
  const failure = waits.find((wait) => wait.failure)?.failure;
  const again = `The caller spoke ${waits.length} times, and waited ${seconds(sizeSec)} in all, before the agent did.`;
  return {
    kind: 'dead-air',
    severity: waits.some((wait) => wait.failure && lengthOf(wait) >= DEAD_AIR_SEC) ? 'critical' : 'warning',
    span: toSpan(waits),
    sizeSec,
    detail: [failure?.detail, waits.length > 1 && again].filter(Boolean).join(' '),
    failed: failure?.failed,
    advice: adviseOn('slow-response', call.stack),
  };
}

function toFinalSilence(call: Call, turns: Turns, waits: readonly JudgedPause[]): Incident | undefined {
  const span = { start: (waits[0] as JudgedPause).start, end: requireRecording(call).knownUntilSec };
  const failure = waits.find((wait) => wait.failure)?.failure;
  const isEnough = failure ? lengthOf(span) >= DEAD_AIR_SEC : areManyTries(waits, span);
  const severity = isEnough ? rateFinalSilence(call, turns, waits) : undefined;
  if (!severity) return undefined;
  const later = within(turns.caller, span).length;
  const tries = later === 1 ? 'once more' : counted(later, 'more time');
  const sentences = [
    failure?.detail,
    `The agent never spoke again${later > 0 ? `, though the caller did ${tries}` : ''}.`,
    severity === 'warning' && 'That is no fault if the caller had said goodbye.',
  ];
  return {
    kind: 'dead-air',
    severity,
    span,
    sizeSec: lengthOf(span),
    detail: sentences.filter(Boolean).join(' '),
    failed: failure?.failed,
    advice: adviseOn('went-silent', call.stack),
  };
}
