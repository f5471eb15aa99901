import { asArgument, clock, oneLine, paragraphs, seconds, shellWord } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import type { Incident } from '@hotato/core';
import { type Investigation, nameCallFile } from '@hotato/triage';
import { explainMix } from './attribution.js';
import { listIncidents, listLabels, type pinCommands, summariseAutopsy } from './incidents.js';
import { listWarnings } from './score.js';

export const ORIGIN_NOTES: Readonly<Record<Investigation['origin'], string>> = {
  operator_asserted_local: 'You named this file, so nothing shows where it was recorded.',
  provider_pulled: 'This recording was pulled from its platform just now.',
  frozen_regression: 'This is the clip of a pinned moment, so it shows the agent as it was then.',
};

/** Where an investigation is kept, and how much of it to show. */
export interface Showing {
  readonly statePath: string;
  readonly top: number;
}

export const nameCandidate = (statePath: string, rank: number): string => `${asArgument(statePath)}#${rank}`;

/** The next investigation replaces the state, so each command says which moment it means. */
export function listLabelCommands(incident: Incident, reference: string): ReturnType<typeof pinCommands> {
  return listLabels(incident).map(({ when, expect }) => ({
    when,
    command: hotatoCommand(
      `investigate label ${shellWord(reference)} --expect ${expect} --at ${clock(incident.span.start)}`,
    ),
  }));
}

export function renderInvestigation({ autopsy, trust, origin, objection }: Investigation, showing: Showing): string {
  const { file, mode, timeline, incidents } = autopsy;
  const more = incidents.length - showing.top;
  // Advice would be about the wrong party, or rest on no verdict.
  const shown = incidents.slice(0, showing.top).map((each) => (objection ? { ...each, advice: null } : each));
  const listCommands = (incident: Incident, rank: number): string[] =>
    listLabelCommands(incident, nameCandidate(showing.statePath, rank)).map(
      ({ when, command }) => `${when}: ${command}`,
    );
  return paragraphs(
    `${oneLine(nameCallFile(file))} (${seconds(timeline.durationSec)}): ${summariseAutopsy(autopsy)}\n${ORIGIN_NOTES[origin]}`,
    mode === 'mono'
      ? explainMix(autopsy.attribution)
      : objection && `No moment can be labelled. ${objection.reason}\nNext: ${objection.nextStep}`,
    listIncidents(shown, timeline, objection ? undefined : listCommands, showing.top),
    more > 0 && `And ${more} more. To see them, add --top ${incidents.length}.`,
    listWarnings(trust.warnings).join('\n'),
    oneLine(`Saved in ${showing.statePath}`),
  );
}
