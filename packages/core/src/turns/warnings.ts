import { seconds } from '@hotato/base';
import type { Recording } from '../call/recording.js';
import { spanFrom, totalLength } from '../speech/spans.js';
import { floorAt } from './floor.js';
import type { Label } from './label.js';
import type { Turns } from './turns.js';

export function warningsOf(recording: Recording, turns: Turns, { at }: Pick<Label, 'at'>): string[] {
  const warnings = [...recording.warnings];
  if (recording.speech.isOneMix) return warnings;
  if (looksSwapped(recording, turns, at)) {
    warnings.push(
      'The channels may be swapped: the party taken for the caller behaves like the agent. Check which channel is which.',
    );
  } else if (at !== undefined) {
    const start = spanFrom(turns.caller, at)?.start ?? at;
    if (start < at - recording.thresholds.onsetSlackSec) {
      warnings.push(
        `The caller has been speaking since ${seconds(start)}, but times count from the onset, ${seconds(at)}. Check the onset.`,
      );
    }
  }
  return warnings;
}

/** At a given onset it is the agent who starts; with none, the caller speaks first and more than twice as much. */
function looksSwapped({ speech, thresholds }: Recording, { caller, agent }: Turns, at: number | undefined): boolean {
  if (at === undefined) {
    const speaksFirst = (caller[0]?.start ?? Infinity) < (agent[0]?.start ?? -Infinity);
    return speaksFirst && totalLength(speech.caller.spans) > 2 * totalLength(speech.agent.spans);
  }
  const earlier = at - thresholds.onsetSlackSec;
  const agentStart = spanFrom(agent, earlier)?.start ?? Infinity;
  return Math.abs(agentStart - at) <= 0.2 && floorAt(caller, earlier).state === 'speaking';
}
