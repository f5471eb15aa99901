import { seconds } from '@hotato/base';
import { findStartFrom, indexAfter, lengthOf, type Span, spanFrom } from '../speech/spans.js';
import type { Party } from '../speech/speech.js';
import type { Turn } from '../turns/floor.js';
import { DEAD_AIR_SEC } from '../turns/responses.js';
import type { Incident } from './incident.js';

/** Long silences between two turns of the agent's, in which the caller asked nothing. A line that rings is not silent. */
export function findAgentSilences({ others }: Party, agent: readonly Turn[], asked: readonly Turn[]): Incident[] {
  const sounds = [...agent, ...others.filter(({ kind }) => kind !== 'noise')].sort(
    (one, other) => one.start - other.start,
  );
  return sounds.slice(1).flatMap(({ start: end }, index): Incident[] => {
    const span = { start: (sounds[index] as Span).end, end };
    const sizeSec = lengthOf(span);
    const turn = agent[indexAfter(agent, span.start) - 1];
    const nextSec = spanFrom(agent, span.start)?.start;
    if (sizeSec < DEAD_AIR_SEC || !turn || nextSec === undefined || nextSec < span.start) return [];
    if (findStartFrom(asked, turn.end) < nextSec) return [];
    const detail = `Nobody spoke for ${seconds(sizeSec)} between two turns of the agent. It may have been working, or waiting for the caller.`;
    return [{ kind: 'dead-air', severity: 'warning', span, sizeSec, detail, advice: null }];
  });
}
