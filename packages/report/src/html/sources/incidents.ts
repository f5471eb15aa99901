import { clock, percent } from '@hotato/base';
import type { EvidenceSources } from '@hotato/conversation';
import { type Incident, nameKind, needsWords, type Severity, type Stack } from '@hotato/core';
import { listMeasurements } from '@hotato/findings';
import { pinCommands } from '../../text/incidents.js';
import { explainAdvice } from '../../text/score.js';
import type { Badge, Card, Gauge, Scene, Snippet } from '../page.js';
import { toMeters } from './meters.js';
import { toIncidentMoment } from './moments.js';
import { writeIncidentTests, writeLoadCall } from './test-code.js';

export const SEVERITY_BADGES: Readonly<Record<Severity, Badge>> = {
  critical: { text: 'Critical', tone: 'bad' },
  warning: { text: 'Warning', tone: 'doubt' },
};

/** The call that an incident is in. */
export interface IncidentSetting {
  readonly scene: Scene;
  readonly stack: Stack;
  /** The autopsy by which `hotato pin` finds it, and the flags that it needs. */
  readonly pin?: { readonly id: string; readonly flags?: string };
  /** Where its words came from, if that is known. */
  readonly words?: Pick<EvidenceSources, 'transcript' | 'roles'> & { readonly areRecognised: boolean };
}

export function toIncidentCard(incident: Incident, rank: number, setting: IncidentSetting): Card {
  const { severity, span, detail, confidence, advice } = incident;
  return {
    badge: SEVERITY_BADGES[severity],
    title: `#${rank} ${nameKind(incident)} at ${clock(span.start)}`,
    subtitle: confidence === undefined ? undefined : `mono, indicative, confidence ${percent(confidence)}`,
    sentences: [detail],
    meters: toIncidentMeters(incident),
    moments: [toIncidentMoment(setting.scene, incident)],
    advice: advice ? explainAdvice(advice) : undefined,
    // A long call has hundreds of cards that are only listed.
    get snippets() {
      return writeSnippets(incident, rank, setting);
    },
  };
}

function writeSnippets(incident: Incident, rank: number, { scene, stack, pin, words }: IncidentSetting): Snippet[] {
  const { kind, span } = incident;
  const { areRecognised = true, ...evidence } = needsWords(kind) ? (words ?? {}) : { areRecognised: false };
  const loading = !scene.isMix && scene.audio && writeLoadCall(scene.audio, stack, evidence);
  // A page outlives the folder of its autopsy, so its command says which moment it means.
  const pins = pin ? pinCommands(incident, `${pin.id}#${rank}`, ` --at ${clock(span.start)}${pin.flags ?? ''}`) : [];
  return [
    ...pins.map(({ when, command }): Snippet => ({ title: when, language: 'sh', code: command })),
    ...(loading ? writeIncidentTests(loading, incident, areRecognised) : []),
  ];
}

/** Only the time that the incident is about. */
export function toIncidentMeters({ kind, failed }: Incident): Gauge[] {
  if (!failed) return [];
  const measurements = listMeasurements(failed.moment, failed.label).filter(
    ({ name }) => (name === 'talk_over') === (kind === 'talk-over'),
  );
  return toMeters({ measurements, terms: { label: failed.label } });
}
