import { seconds } from '@hotato/base';
import type { Miss } from './moves.js';
import { ANSWER_WAIT_SEC } from './patience.js';

const CANCEL_ECHO = "Turn on the agent's echo cancellation, or lower the echo.";

export function endedEarly(spokenSec: number, aimSec: number, cutItself: boolean): Miss {
  const reason = `The agent's reply ended after ${seconds(spokenSec)}, before the caller could cut in at ${seconds(aimSec)}.`;
  return cutItself
    ? { reason: `${reason} It cut itself off while the line carried nothing but its own echo.`, nextStep: CANCEL_ECHO }
    : { reason, nextStep: 'Lower "after", or ask something with a longer answer.' };
}

export const noReply = (): Miss => ({
  reason: `The agent said nothing for ${ANSWER_WAIT_SEC} s after the caller spoke, so there was nothing to cut into.`,
  nextStep: "Check the agent's log, and that it uses this transport's audio format.",
  isSilent: true,
});

export const noGreeting = (waitedSec: number): Miss => ({
  reason: `The agent gave no greeting in ${waitedSec} s, so there was nothing to cut into.`,
  nextStep: 'Begin the script with say() to get it talking, or with pause() if its greeting is slow.',
  isSilent: true,
});

export const LOOPED: Miss = {
  reason: 'The agent kept answering its own echo, so the caller never got a turn.',
  nextStep: CANCEL_ECHO,
};
