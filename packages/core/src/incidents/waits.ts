import { rounded, seconds } from '@hotato/base';
import { adviseOn } from '../advice/advice.js';
import { type Call, recordingOf } from '../call/call.js';
import { spanFrom } from '../speech/spans.js';
import type { Turn } from '../turns/floor.js';
import { judgeTurn } from '../turns/judge-moments.js';
import { DEFAULT_RESPONSE_SEC } from '../turns/label.js';
import { isRefusal } from '../turns/refusal.js';
import { DEAD_AIR_SEC } from '../turns/responses.js';
import type { Turns } from '../turns/turns.js';
import type { Incident } from './incident.js';

/** People overlap by this much at an ordinary change of turn. */
const TALK_OVER_SEC = 0.5;
const CRITICAL_TALK_OVER_SEC = 1;

/** Where the agent started over a turn of the caller's, or left it waiting. */
export function examineAnswer(call: Call, turns: Turns, turn: Turn): Incident[] {
  const recording = recordingOf(call);
  const label = {
    expect: 'respond',
    at: turn.start,
    within: DEFAULT_RESPONSE_SEC,
    maxTalkOver: TALK_OVER_SEC,
  } as const;
  const moment = judgeTurn(recording, turns, turn, label, call.live);
  if (isRefusal(moment)) return [];
  const { talkOverSec, prematureStartSec, responseGapSec, windowEndSec } = moment;
  return moment.faults.flatMap((fault, index): Incident[] => {
    const common = {
      detail: moment.reasons[index] as string,
      failed: { label, moment },
      advice: adviseOn(fault, call.stack),
    };
    if (fault === 'early-start') {
      const span = { start: rounded(turn.end - (prematureStartSec ?? 0)), end: turn.end };
      const severity = talkOverSec > CRITICAL_TALK_OVER_SEC ? 'critical' : 'warning';
      return [{ ...common, kind: 'talk-over', severity, span, sizeSec: talkOverSec }];
    }
    const wait = { ...common, span: { start: turn.end, end: windowEndSec }, sizeSec: rounded(windowEndSec - turn.end) };
    // A recording that runs on after the last word is no dead air, but a test caller stays on only to be answered.
    if (windowEndSec >= recording.knownUntilSec && !call.live) return [];
    if (wait.sizeSec >= DEAD_AIR_SEC) return [{ ...wait, kind: 'dead-air', severity: 'critical' }];
    // A caller who goes on may only have paused.
    return responseGapSec === null ? [] : [{ ...wait, kind: 'latency-spike', severity: 'warning' }];
  });
}

/** Long silences between two turns of the agent's, in which the caller asked nothing. */
export function findAgentSilences({ agent, caller }: Turns): Incident[] {
  return agent.slice(1).flatMap(({ start: end }, index): Incident[] => {
    const { end: start } = agent[index] as Turn;
    const sizeSec = rounded(end - start);
    if (sizeSec < DEAD_AIR_SEC || (spanFrom(caller, start)?.start ?? Infinity) < end) return [];
    const detail = `Nobody spoke for ${seconds(sizeSec)} between two turns of the agent. It may have been working, or waiting for the caller.`;
    return [{ kind: 'dead-air', severity: 'warning', span: { start, end }, sizeSec, detail, advice: null }];
  });
}
