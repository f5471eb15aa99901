import { rounded, seconds } from '@hotato/base';
import { adviseOn } from '../advice/advice.js';
import { type Call, requireRecording } from '../call/call.js';
import { lengthOf } from '../speech/spans.js';
import { GREETING } from '../tuning.js';
import { DEFAULT_RESPONSE_SEC } from '../turns/label.js';
import { refuseLateness } from '../turns/lateness.js';
import { describeIgnored } from '../turns/line-evidence.js';
import { DEAD_AIR_SEC } from '../turns/responses.js';
import type { Turns } from '../turns/turns.js';
import type { Incident } from './incident.js';

/** A recording of a live call opens with this much silence, against which any voice can be told from noise. */
export const CONNECTED_SEC = 0.2;

export function findLateGreeting(call: Call, { agent, caller }: Turns): Incident[] {
  const { live, stack } = call;
  const [greetingSec = Infinity, callerSec = Infinity] = [agent[0]?.start, caller[0]?.start];
  const end = Math.min(greetingSec, callerSec);
  const span = { start: live ? CONNECTED_SEC : findConnectedSec(call, end), end };
  const sizeSec = rounded(end - span.start);
  const hasGreeted = greetingSec < callerSec;
  // A recording does not say who placed the call, and so who was meant to speak first.
  const isSure = hasGreeted || live !== undefined;
  const marginSec = sizeSec - (isSure ? DEFAULT_RESPONSE_SEC + (live ? 0 : GREETING.connectingSec) : DEAD_AIR_SEC);
  const isRealWait = live ? sizeSec < Infinity : sizeSec <= GREETING.longestSec;
  if (live?.expectsGreeting === false || marginSec <= 0 || !isRealWait) return [];
  if (live && refuseLateness(live, span, marginSec)) return [];
  const sentences = hasGreeted
    ? [`The caller waited ${seconds(sizeSec)} for the agent's greeting.`]
    : [
        `The agent gave no greeting in ${seconds(sizeSec)}, and the caller had to speak first.`,
        live
          ? 'If it is meant to wait, give callAgent() "greeting: false".'
          : 'That is no fault if the agent placed the call.',
      ];
  return [
    {
      kind: 'late-greeting',
      severity: isSure && sizeSec >= DEAD_AIR_SEC ? 'critical' : 'warning',
      span,
      detail: [...sentences, ...describeIgnored(live ?? {})].join(' '),
      sizeSec,
      advice: adviseOn('late-greeting', stack),
    },
  ];
}

/** While the line rings, nobody has picked up. Static is the greeting, garbled. */
function findConnectedSec(call: Call, firstWordSec: number): number {
  const { caller, agent } = requireRecording(call).speech;
  const before = [...caller.others, ...agent.others].filter(({ kind, end }) => kind !== 'noise' && end <= firstWordSec);
  if (before.some(({ kind }) => kind === 'static')) return firstWordSec;
  const rings = before.filter((sound) => lengthOf(sound) >= GREETING.shortestRingSec);
  return rings.reduce((latest, { end }) => Math.max(latest, end), 0);
}
