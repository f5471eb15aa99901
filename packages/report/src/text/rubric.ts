import { counted, indent, oneLine } from '@hotato/base';
import type { RubricResult } from '@hotato/conversation';

const OUTCOMES: Readonly<Record<RubricResult['status'], string>> = {
  PASS: 'passed',
  FAIL: 'failed',
  INCONCLUSIVE: 'inconclusive',
  ERROR: 'with a judge error',
};

/** Empty if there are no results. */
export function renderRubricResults(results: readonly RubricResult[]): string {
  if (results.length === 0) return '';
  const counts = Object.entries(OUTCOMES).flatMap(([status, outcome]) => {
    const { length } = results.filter((result) => result.status === status);
    return length > 0 ? `${length} ${outcome}` : [];
  });
  const heading = `${counted(results.length, 'rubric')} (not deterministic): ${counts.join(', ')}`;
  return [heading, ...results.map((result) => indent(renderResult(result)))].join('\n');
}

function renderResult(result: RubricResult): string {
  const { status, id, dimension, reason, model } = result;
  // A label starts each line, so that a model's words cannot start a workflow command.
  const details = [`Why: ${reason}`, ...(model === null ? [] : [`Judge: ${describeVotes(result)}`])];
  const title = oneLine(`${status}  ${id}${dimension ? ` (${dimension})` : ''}`);
  return [title, ...details.map((line) => indent(oneLine(line), '    '))].join('\n');
}

function describeVotes({ model, votes, citedTurns, citedSpans }: RubricResult): string {
  const cached = votes.filter((vote) => vote.cached).length;
  const cited = [...citedTurns.map((turn) => `turn ${turn}`), ...citedSpans];
  return [
    model,
    `${counted(votes.length, 'vote')}${cached > 0 ? ` (${cached} cached)` : ''}`,
    ...(cited.length > 0 ? [`cites ${cited.join(', ')}`] : []),
  ].join('; ');
}
