import { seconds } from '@hotato/base';
import { scoreCall } from '@hotato/core';
import type { TurnTakingFields } from '@hotato/schema';
import { decided, type Kind, NO_AUDIO } from '../assertions/check.js';
import { phrased } from '../assertions/wording.js';
import { notScorable } from '../queries/timing.js';

export const turnTaking: Kind<TurnTakingFields> = ({ expect, at, within, max_talk_over: maxTalkOver }) => ({
  expected: phrased(
    expect === 'yield' ? 'the agent stops when the caller cuts in' : "the agent talks through the caller's sound",
    at !== undefined && `at ${seconds(at)}`,
  ),
  run(call) {
    if (!call.recording) return NO_AUDIO;
    const score = scoreCall(call, { expect, at, within, maxTalkOver });
    if (score.status === 'not-scorable') return notScorable(score, call);
    const { passed, reasons, secondsToYield, onsetSec } = score.moment;
    const outcome = secondsToYield === null ? 'It kept talking.' : `It stopped after ${seconds(secondsToYield)}.`;
    return decided(passed, passed ? outcome : reasons.join(' '), { at: onsetSec });
  },
});
