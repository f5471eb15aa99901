import { describeCounts } from '@hotato/render';
import { type Check, type Finding, type Match, recordOfMatch } from '@hotato/results';
import type { Card, Page } from '../page.js';
import { pageOfChecks } from './checks.js';
import { detailOfTest } from './conversation.js';
import { cardOfIncident } from './incidents.js';
import { linesOf, momentAt, momentOfResponses, momentsOfScore, sceneOf } from './moments.js';
import { notesOnScore } from './run.js';

/** A use of a matcher that measured something, and did not pass. */
export interface Failure extends Match {
  readonly finding: Finding;
  /** The assertion as it was written. */
  readonly assertion: string;
  readonly testName?: string;
}

export function pageOfFailure(failure: Failure): Page {
  const { finding, assertion, testName } = failure;
  const check: Check = { ...recordOfMatch(failure), key: '', source: 'matcher', id: assertion, title: assertion };
  const call = 'call' in finding ? finding.call : finding.conversation.deciding.call;
  const page = pageOfChecks([check], {
    kind: 'Test',
    subject: testName || call.name,
    detailOf: () => ({ ...detailOf(check, finding), subtitle: testName ? call.name : undefined }),
  });
  const incidents = 'incidents' in finding && !('nextStep' in finding.incidents) ? finding.incidents : [];
  if (incidents.length === 0) return page;
  const setting = { scene: sceneOf(call), stack: call.stack };
  return {
    ...page,
    notes: [`${assertion}: ${call.name} has ${describeCounts(incidents)}.`, ...page.notes],
    overview: setting.scene,
    cardsTitle: 'Incidents, worst first',
    cards: incidents.map((incident, index) => cardOfIncident(incident, index + 1, setting)),
    transcript: setting.scene.transcript,
  };
}

function detailOf({ reasons }: Check, finding: Finding): Partial<Card> {
  if ('conversation' in finding) return detailOfTest(finding.conversation);
  const transcript = linesOf(finding.call);
  const scene = sceneOf(finding.call, transcript);
  if ('score' in finding) {
    const { score } = finding;
    return { sentences: [...reasons, ...notesOnScore(score)], moments: momentsOfScore(scene, score), transcript };
  }
  if ('incidents' in finding) return { moments: [momentAt(scene, 0)], transcript };
  const { responses, bound } = finding;
  const moment =
    'nextStep' in responses ? momentAt(scene, bound.at ?? 0) : momentOfResponses(scene, responses, bound.withinSec);
  return { moments: [moment], transcript };
}
