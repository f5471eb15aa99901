import { capitalise, counted, type Spread, seconds, spreadOf } from '@hotato/base';
import { type Attribution, type Incident, lengthOf, type Slowdown } from '@hotato/core';
import { TIME_NAMES } from '@hotato/findings';
import type { Figure, Gauge } from '../page.js';
import { toIncidentMeters } from './incidents.js';

/** The kinds of incident whose cards show each time, the most telling first. */
const KINDS = { time_to_yield: ['barge-in', 'false-stop'], response_gap: ['dead-air', 'latency-spike'] } as const;

/**
 * The tile of a time. Its spread leaves out an agent that never stopped or answered, and a stop for a short sound. So the
 * tile tells of those too, from `incidents`, which are worst first, and never denies a card below it.
 */
export function toTimeFigure(time: keyof typeof KINDS, spread: Spread, incidents: readonly Incident[]): Figure {
  const [name, { count, p50, p90, p95 }] = [TIME_NAMES[time], spread];
  const listMeters = (kind: Incident['kind']): Gauge[] =>
    incidents.filter((incident) => incident.kind === kind).flatMap(toIncidentMeters);
  if (p50 !== null && p90 !== null && p95 !== null) {
    const untimed = listMeters(KINDS[time][0]).filter(({ valueSec }) => valueSec === null);
    const parts = [
      ...(count > 1 ? [`p90 ${seconds(p90)}`, `p95 ${seconds(p95)}`] : []),
      `${count} measured`,
      ...(untimed[0] ? [`${untimed.length} more: ${untimed[0].value}`] : []),
    ];
    const note = parts.map((part) => part.replaceAll(' ', '\u00a0')).join(' · ');
    return { name: count > 1 ? `${name}, p50` : name, value: seconds(p50), note };
  }
  for (const kind of KINDS[time]) {
    const meters = listMeters(kind);
    const [worst] = meters;
    if (!worst) continue;
    const note =
      meters.length > 1
        ? `The worst of the ${counted(meters.length, `${kind} incident`)} below`
        : `In the ${kind} below`;
    return { name: worst.name, value: capitalise(worst.value), note, tone: 'bad' };
  }
  return { name, value: '–', note: 'None measured' };
}

export function toIndicativeFigure({ responseGaps }: Attribution): Figure {
  const figure = toTimeFigure('response_gap', spreadOf(responseGaps.map(lengthOf)), []);
  return { ...figure, note: `Indicative · ${figure.note}` };
}

export function toSlowdownFigure(slowdown: Slowdown | null): Figure[] {
  if (!slowdown) return [];
  const note = `${seconds(slowdown.earlySec)} in the first third, ${seconds(slowdown.lateSec)} in the last`;
  return [{ name: 'Answers over a call', value: slowdown.isSlower ? 'Slower' : 'No clear rise', note }];
}
