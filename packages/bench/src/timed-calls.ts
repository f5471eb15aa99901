import { type Call, encodeWav, scoreCall, scoreResponses } from '@hotato/core';
import { VOICE_RATE } from '@hotato/corpus';
import { callAgent, interrupt, pause, type Step, say, type Transport } from '@hotato/live';
import { buzz } from '@hotato/live/testing';

/** An agent whose delays are known, in seconds. */
export const CALIBRATED = { stopAfter: 0.4, answerAfter: 0.8, greeting: buzz(1), reply: buzz(5) } as const;

export const SOUND: Buffer = encodeWav([buzz(1.5)], VOICE_RATE);
const EXCHANGE: readonly Step[] = [say(SOUND), interrupt(SOUND, { after: 1.2 })];

export const SCRIPTS = { short: EXCHANGE, long: [...EXCHANGE, pause(120), ...EXCHANGE] } as const;

export const placeTimedCall = (transport: Transport, script: readonly Step[] = EXCHANGE): Promise<Call> =>
  callAgent(transport, { script, timeout: 300 });

/** The worst error in a time to yield or a response gap, in milliseconds. A call with no verdict has no bound. */
export function measureErrorMs(call: Call): number {
  const [score, responses] = [
    scoreCall(call, { expect: 'yield' }),
    scoreResponses(call, { withinSec: 5, percentile: 100 }),
  ];
  if (score.status === 'not-scorable' || responses.status === 'not-scorable') return Infinity;
  const errors = [
    ...score.moments.map(({ secondsToYield }) => (secondsToYield ?? Infinity) - CALIBRATED.stopAfter),
    ...responses.waits.map(({ waitedSec }) => waitedSec - CALIBRATED.answerAfter),
  ];
  return Math.round(1000 * Math.max(...errors.map(Math.abs)));
}
