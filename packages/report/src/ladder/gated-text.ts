import { oneLine, paragraphs, section, table } from '@hotato/base';
import { latestSide } from '@hotato/findings/compare';
import type { GatedChange, PolicyOutcome } from '@hotato/ladder';
import type { Table } from '../html/page.js';
import { STATUS_WORDS } from '../names.js';
import { type ComparedSide, countChanges, renderPairs } from '../text/verified.js';

type Rule = readonly [result: string, name: string, detail: string];

function listRules({ targets, guardrails, objections }: PolicyOutcome): Rule[] {
  const word = (holds: boolean): string => (holds ? 'Met' : 'Not met');
  return [
    ...targets.map(({ met, metric, detail }): Rule => [word(met), metric, detail]),
    ...guardrails.map(({ ok, name, detail }): Rule => [word(ok), name, detail]),
    ...objections.map(({ pair, text }): Rule => ['Not allowed', pair ? latestSide(pair).subject.id : 'all', text]),
  ];
}

export const renderPolicy = (outcome: PolicyOutcome | undefined): string | false =>
  outcome !== undefined &&
  section(
    `Policy ${oneLine(outcome.policy.source)}:`,
    table(listRules(outcome).map(([word, ...cells]) => [word.toUpperCase(), ...cells])),
  );

/** The same for a page. There is none without a policy. */
export function tabulatePolicy(outcome: PolicyOutcome | undefined): Table[] {
  if (!outcome) return [];
  const rows = listRules(outcome).map(([word, ...cells]) => [
    { text: word, tone: word === 'Met' ? 'good' : 'bad' } as const,
    ...cells,
  ]);
  return [{ title: `Policy ${outcome.policy.source}`, columns: ['Result', 'Rule', 'Detail'], rows }];
}

export function renderGated(
  { verified, outcome, shortfall, weakness, status }: GatedChange,
  before: ComparedSide,
  after: ComparedSide,
): string {
  return paragraphs(
    renderPairs(verified, before, after),
    renderPolicy(outcome),
    shortfall,
    `hotato verify: ${STATUS_WORDS[status]}${outcome && !weakness ? ' by the policy' : ''}. ${countChanges(verified)}`,
  );
}
