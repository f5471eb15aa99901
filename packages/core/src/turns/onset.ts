import { rounded } from '@hotato/base';
import type { Recording } from '../call/recording.js';
import { findCommotion } from '../speech/commotion.js';
import { soundsIn } from '../speech/readings.js';
import { bridge, indexAfter, lengthOf, type Span, spanFrom, totalLength, within } from '../speech/spans.js';
import type { Thresholds } from '../thresholds.js';
import { EDGES } from '../tuning.js';
import type { Turn } from './floor.js';
import type { Expectation } from './label.js';
import { isRefusal, REFUSALS, type Refusal } from './refusal.js';
import type { Turns } from './turns.js';

/** The caller's turn from an onset that the user gave. It needs only some sound there: backchannels can be faint. */
export function callerTurnAt(
  recording: Recording,
  turns: Turns,
  onsetSec: number,
  expect: Expectation,
): Turn | Refusal {
  const { durationSec } = recording;
  if (onsetSec >= durationSec) return REFUSALS.pastTheEnd(onsetSec, durationSec);
  const turn = findSoundAt(recording, turns, onsetSec, expect);
  return expect === 'hold' ? extendOverNoise(recording, turns, onsetSec, turn) : turn;
}

/** The agent must talk through all of a noise, and not only the part that is like speech. A lone click adds nothing. */
function extendOverNoise(
  { speech, thresholds }: Recording,
  turns: Turns,
  onsetSec: number,
  found: Turn | Refusal,
): Turn | Refusal {
  const foundUntilSec = isRefusal(found) ? onsetSec : found.end;
  const noise = findCommotion(speech.caller, findOnsetWindow(onsetSec, thresholds), thresholds.turnGapSec);
  const rest = isRefusal(found) ? noise : within(noise, { start: found.end, end: Infinity });
  if (totalLength(rest) < (isRefusal(found) ? EDGES.minWordSec : EDGES.minSoundSec)) return found;

  // A noise may lead up to a real interruption, and a stop for that is right.
  const next = turns.caller.find((turn) => turn.start > foundUntilSec && lengthOf(turn) >= thresholds.minTurnSec);
  const endSec = Math.min((rest.at(-1) as Span).end, (next?.start ?? Infinity) - thresholds.afterTurnSec);
  return { start: onsetSec, end: Math.max(foundUntilSec, rounded(endSec)) };
}

/** An onset that the user gave is rough, so the caller's sound may begin anywhere in this window. */
const findOnsetWindow = (onsetSec: number, { onsetSlackSec }: Thresholds): Span => ({
  start: onsetSec - EDGES.lateOnsetSec,
  end: onsetSec + onsetSlackSec,
});

function findSoundAt(
  { speech, thresholds }: Recording,
  turns: Turns,
  onsetSec: number,
  expect: Expectation,
): Turn | Refusal {
  const near = findOnsetWindow(onsetSec, thresholds);
  const beginsNear = (span: Span): boolean => span.start <= near.end;
  const fromOnset = ({ end }: Span): Turn =>
    expect === 'respond' ? { start: Math.min(onsetSec, end), end } : { start: onsetSec, end: Math.max(end, onsetSec) };

  const spoken = spanFrom(turns.caller, near.start);
  if (spoken && beginsNear(spoken)) return fromOnset(spoken);

  // An answer may be asked about by any time in the caller's turn, up to its very end.
  const ended = turns.caller[indexAfter(turns.caller, near.start) - 1];
  if (expect === 'respond' && ended && onsetSec <= ended.end + thresholds.onsetSlackSec) return ended;

  const ahead = { start: near.start, end: onsetSec + thresholds.yieldWindowSec };
  const [faint] = soundsIn(speech.caller, ahead, 'sound');
  if (faint && beginsNear(faint))
    return fromOnset(spoken && spoken.start - faint.end < thresholds.turnGapSec ? spoken : faint);

  const [echo] = bridge(soundsIn(speech.caller, ahead, 'leak'), thresholds.turnGapSec);
  if (echo && beginsNear(echo)) return expect === 'hold' ? fromOnset(echo) : REFUSALS.onlyEcho(onsetSec);
  return REFUSALS.silentCaller(onsetSec, findNearestStart(turns.caller, onsetSec));
}

function findNearestStart(turns: readonly Turn[], time: number): number | undefined {
  const index = indexAfter(turns, time);
  const starts = turns.slice(Math.max(0, index - 1), index + 1).map(({ start }) => start);
  return starts.sort((one, other) => Math.abs(one - time) - Math.abs(other - time))[0];
}
