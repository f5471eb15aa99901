import { counted, indent, oneLine, paragraphs, seconds, shellWord } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { type Expectation, type Incident, measureSlowdown, type Slowdown, type Timeline } from '@hotato/core';
import { describeIncidents, nameIncident } from '@hotato/findings';
import { type Autopsy, nameCallFile } from '@hotato/triage';
import { explainMix, renderAttribution } from './attribution.js';
import { explainAdvice, explainRefusal, listWarnings } from './score.js';
import { drawTimeline } from './timeline.js';

const DRAWN = 3;
const LISTED = 20;

/** The first few get a picture and advice. `more` gives further lines for each. */
export function listIncidents(
  incidents: readonly Incident[],
  timeline: Timeline,
  more: (incident: Incident, rank: number) => string[] = () => [],
  limit = LISTED,
): string {
  const shown = incidents.slice(0, limit).map((incident, index) => {
    const { detail, span, advice, confidence, failed } = incident;
    const focus = failed?.label.expect === 'hold' ? { ...span, soundEndSec: failed.moment.callerTurnEndSec } : span;
    const isDrawn = index < DRAWN && confidence === undefined;
    const lines = [...(isDrawn && advice ? [explainAdvice(advice)] : []), ...more(incident, index + 1)].join('\n');
    const body = isDrawn ? paragraphs(detail, drawTimeline(timeline, focus), lines) : `${detail}\n${lines}`.trim();
    return `#${index + 1} ${nameIncident(incident)}\n${indent(body)}`;
  });
  return paragraphs(...shown, incidents.length > limit && `And ${incidents.length - limit} more.`);
}

/** The labels that an incident could have, the one that it fails first. */
export function listLabels({ failed, otherwise }: Incident): { readonly when: string; readonly expect: Expectation }[] {
  if (!failed) return [];
  if (!otherwise) return [{ when: 'Pin it', expect: failed.label.expect }];
  return [failed.label.expect, otherwise].map((expect) => ({
    when: expect === 'hold' ? 'If it was "mhm"' : 'If it was "stop"',
    expect,
  }));
}

/** The commands that pin an incident: one, or one for each label that it could have. `flags` go after each. */
export function pinCommands(
  incident: Incident,
  id: string,
  flags = '',
): { readonly when: string; readonly command: string }[] {
  return listLabels(incident).map(({ when, expect }) => ({
    when,
    command: hotatoCommand(`pin ${shellWord(id)}${flags}${incident.otherwise ? ` --expect ${expect}` : ''}`),
  }));
}

export function summariseAutopsy({ mode, incidents, refusal, attribution }: Autopsy): string {
  if (!refusal || incidents.length > 0) return describeIncidents(incidents);
  if (attribution) return 'no long waits (indicative)';
  return mode === 'mono' ? 'no long silences' : 'no verdict';
}

export function renderAutopsy(autopsy: Autopsy, pinFlags?: string): string {
  const { id, file, mode, timeline, incidents, refusal, leftOut, warnings, attribution } = autopsy;
  const slowdown = measureSlowdown([autopsy.responseGaps]);
  return paragraphs(
    `${oneLine(nameCallFile(file))} (${id}, ${seconds(timeline.durationSec)}): ${summariseAutopsy(autopsy)}`,
    mode === 'mono' ? explainMix(attribution) : refusal && explainRefusal(refusal),
    attribution && renderAttribution(attribution),
    listIncidents(incidents, timeline, (incident, rank) =>
      pinCommands(incident, `${id}#${rank}`, pinFlags).map(({ when, command }) => `${when}: ${command}`),
    ),
    slowdown && describeSlowdown(slowdown),
    leftOut[0] && `${counted(leftOut.length, 'moment')} could not be judged. The first: ${leftOut[0].reason}`,
    listWarnings(warnings).join('\n'),
  );
}

/** Whether answers get slower as a call goes on. */
export function describeSlowdown({ earlySec, lateSec, isSlower }: Slowdown): string {
  const times = `the first third took ${seconds(earlySec)} and the last third ${seconds(lateSec)}, as medians`;
  return isSlower
    ? `Answers get slower as the call goes on: ${times}. A history that grows with each turn is the usual cause.`
    : `Answers do not get clearly slower as the call goes on: ${times}.`;
}
