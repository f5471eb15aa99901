import { counted, rounded, seconds } from '@hotato/base';
import { adviseOn } from '../advice/advice.js';
import type { Stack } from '../advice/knobs.js';
import type { LineFault, Live } from '../call/live.js';
import { DEFAULT_RESPONSE_SEC } from '../turns/label.js';
import { refuseLateness } from '../turns/lateness.js';
import { describeIgnored } from '../turns/line-evidence.js';
import { DEAD_AIR_SEC } from '../turns/responses.js';
import type { Turns } from '../turns/turns.js';
import type { Incident } from './incident.js';

/** A recording of a live call opens with this much silence, against which any voice can be told from noise. */
export const CONNECTED_SEC = 0.2;

/** From this size on, a fault is critical. */
const CRITICAL_SEC: Readonly<Record<LineFault['kind'], number>> = { dropout: 0.5, 'cut-off': 0.5, 'echo-loop': 0 };

const DETAILS: Readonly<Record<LineFault['kind'], (fault: LineFault) => string>> = {
  dropout: ({ count, sizeSec }) =>
    `The agent's audio ran dry in mid-sound, which left ${counted(count, 'hole')} of ${seconds(sizeSec)} in all.`,
  'cut-off': ({ sizeSec }) => `The agent hung up with ${seconds(sizeSec)} of its speech still waiting to be played.`,
  'echo-loop': ({ count, sizeSec }) =>
    `The agent began again ${count} times in ${seconds(sizeSec)}, while the line carried nothing but its own echo.`,
};

/** What a caller would have suffered on the line of a live call. */
export function examineLine(live: Live, turns: Turns, stack: Stack): Incident[] {
  const faults = (live.faults ?? []).map(
    (fault): Incident => ({
      kind: fault.kind,
      severity: fault.sizeSec >= CRITICAL_SEC[fault.kind] ? 'critical' : 'warning',
      span: { start: fault.start, end: fault.end },
      detail: DETAILS[fault.kind](fault),
      sizeSec: fault.sizeSec,
      advice: adviseOn(fault.kind === 'echo-loop' ? 'echo' : fault.kind, stack),
    }),
  );
  return [...faults, ...findLateGreeting(live, turns, stack)];
}

function findLateGreeting(live: Live, { agent, caller }: Turns, stack: Stack): Incident[] {
  const [greetingSec = Infinity, callerSec = Infinity] = [agent[0]?.start, caller[0]?.start];
  const span = { start: CONNECTED_SEC, end: Math.min(greetingSec, callerSec) };
  const sizeSec = rounded(span.end - span.start);
  const marginSec = sizeSec - DEFAULT_RESPONSE_SEC;
  if (live.expectsGreeting === false || marginSec <= 0 || sizeSec === Infinity) return [];
  if (refuseLateness(live, span, marginSec)) return [];
  const sentences =
    greetingSec < callerSec
      ? [`The caller waited ${seconds(sizeSec)} for the agent's greeting.`]
      : [
          `The agent gave no greeting in ${seconds(sizeSec)}, and the caller had to speak first.`,
          'If it is meant to wait, give callAgent() "greeting: false".',
        ];
  return [
    {
      kind: 'late-greeting',
      severity: sizeSec >= DEAD_AIR_SEC ? 'critical' : 'warning',
      span,
      detail: [...sentences, ...describeIgnored(live)].join(' '),
      sizeSec,
      advice: adviseOn('late-greeting', stack),
    },
  ];
}
