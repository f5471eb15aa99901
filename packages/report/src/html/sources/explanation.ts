import type { Finding } from '@hotato/findings';
import { type AttributedFailure, type Declined, describeDecision, type Explanation } from '@hotato/ladder';
import { NO_PROOF } from '../../ladder/diagnosis-json.js';
import { FIXABILITY_NAMES, nameCause, SYMPTOM_NAMES } from '../../ladder/names.js';
import { explainStandIns } from '../../names.js';
import { explainAdvice } from '../../text/score.js';
import type { Badge, Card, Page } from '../page.js';
import { toCard } from './cards.js';

export function toExplanationPage({
  source,
  diagnosis,
  attributions,
  refusals,
  unknowns,
  nextStep,
}: Explanation): Page {
  const show = (finding: Finding): Card => ({ ...toCard(finding, { stack: diagnosis?.stack }), snippets: [] });
  const kinds = diagnosis?.findings.map(({ evidence }) => evidence.kind) ?? [];
  const isStepAdvised = diagnosis?.decision === 'tune_one_step_with_verification';
  return {
    kind: 'Explanation',
    subject: source,
    verdict: toVerdict(attributions.length, refusals.length),
    notes: [
      diagnosis ? describeDecision(diagnosis) : '',
      isStepAdvised ? `Next: ${nextStep}` : '',
      ...explainStandIns(kinds).split('\n'),
      attributions.length > 0 ? NO_PROOF : '',
    ].filter(Boolean),
    figures: [],
    summaries: [],
    cardsTitle: 'What did not pass',
    cards: [
      ...attributions.map((each) => addAttribution(show(each.failure.finding), each)),
      ...refusals.map((each) => ({ ...(each.finding && show(each.finding)), ...toDeclinedCard(each) })),
    ],
    tables: [{ title: 'Not known', columns: ['Question'], rows: unknowns.map((text) => [text]) }],
  };
}

function toVerdict(explained: number, declined: number): Badge {
  if (explained > 0) return { text: `${explained} failed`, tone: 'bad' };
  return declined > 0 ? { text: `${declined} not explained`, tone: 'doubt' } : { text: 'Nothing failed', tone: 'good' };
}

function addAttribution(card: Card, attribution: AttributedFailure): Card {
  const { failure, fixability, evidenceFor, evidenceAgainst, unknowns, nextStep } = attribution;
  const isSafe = fixability === 'safe_to_patch';
  const rows = Object.entries({ For: evidenceFor, Against: evidenceAgainst, Unknown: unknowns });
  return {
    ...card,
    badge: { text: SYMPTOM_NAMES[failure.symptom], tone: 'bad' },
    change: { text: FIXABILITY_NAMES[fixability], tone: isSafe ? 'good' : 'doubt' },
    sentences: [nameCause(attribution)],
    remarks: rows.flatMap(([label, texts]) => texts.map((text) => `${label}: ${text}`)),
    advice: isSafe && failure.advice ? explainAdvice(failure.advice) : nextStep,
  };
}

const toDeclinedCard = ({ id, reason, nextStep }: Declined): Card => ({
  badge: { text: 'Not explained', tone: 'doubt' },
  title: id,
  sentences: [reason],
  meters: [],
  advice: nextStep,
});
