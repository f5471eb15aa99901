import type { Call } from '@hotato/core';
import { describeIncidents, named, type Unnamed } from '@hotato/findings';
import { review } from '@hotato/findings/compare';
import type { Page } from '../page.js';
import { toReviewPage } from './findings.js';
import { toIncidentCard } from './incidents.js';
import { toLines, toScene } from './moments.js';

/** A use of a matcher that measured something, and did not pass. */
export interface MatcherFailure {
  readonly finding: Unnamed;
  /** The call that the finding shows. An exploration holds its own. */
  readonly call?: Call;
  /** The assertion as it was written. */
  readonly assertion: string;
  /** The id of its fixture or conversation test. */
  readonly subject?: string;
  readonly testName?: string;
}

export function toFailurePage({ finding, call, assertion, testName }: MatcherFailure): Page {
  const title = (testName && call?.name) || assertion;
  const findings = [named({ source: 'matcher', name: assertion, id: assertion, title }, finding)];
  const page = toReviewPage(review({ findings }), { kind: 'Test', subject: testName || call?.name || assertion });
  const { detail } = finding;
  if (!call || detail?.kind === 'test' || detail?.kind === 'exploration') return page;
  const incidents = detail?.kind === 'incidents' ? detail.examination.incidents : [];
  if (incidents.length === 0)
    return { ...page, cards: page.cards.map((card) => ({ ...card, transcript: toLines(call) })) };
  const setting = { scene: toScene(call), stack: call.stack };
  return {
    ...page,
    notes: [`${assertion}: ${call.name} has ${describeIncidents(incidents)}.`, ...page.notes],
    overview: setting.scene,
    cardsTitle: 'Incidents, worst first',
    cards: incidents.map((incident, index) => toIncidentCard(incident, index + 1, setting)),
    transcript: setting.scene.transcript,
  };
}
