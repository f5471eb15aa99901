import { seconds } from '@hotato/base';
import { adviseOn } from '../advice/advice.js';
import type { Stack } from '../advice/knobs.js';
import type { LineFault, Live } from '../call/live.js';
import { CRITICAL_LOSS_SEC, describeDropout } from './broken-audio.js';
import type { Incident } from './incident.js';

const DETAILS: Readonly<Record<LineFault['kind'], (fault: LineFault) => string>> = {
  dropout: ({ count, sizeSec }) => describeDropout(count, sizeSec),
  'cut-off': ({ sizeSec }) => `The agent hung up with ${seconds(sizeSec)} of its speech still waiting to be played.`,
  'echo-loop': ({ count, sizeSec }) =>
    `The agent began again ${count} times in ${seconds(sizeSec)}, while the line carried nothing but its own echo.`,
};

/** What a caller would have suffered on the line of a live call. */
export function examineLine({ faults = [] }: Live, stack: Stack): Incident[] {
  return faults.map((fault) => ({
    kind: fault.kind,
    severity: fault.kind === 'echo-loop' || fault.sizeSec >= CRITICAL_LOSS_SEC ? 'critical' : 'warning',
    span: { start: fault.start, end: fault.end },
    detail: DETAILS[fault.kind](fault),
    sizeSec: fault.sizeSec,
    advice: adviseOn(fault.kind === 'echo-loop' ? 'echo' : fault.kind, stack),
  }));
}
