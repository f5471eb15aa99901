import { counted } from '@hotato/base';
import type { ContractChange } from '@hotato/contracts';
import { type Check, SEVERITY } from '../check.js';
import type { Comparison } from '../compare.js';
import { fencedTimeline, inert, inertCode } from './escape.js';
import { bytesOfPart, fitSection, type Section } from './section.js';
import { noLongerChecked, renderSummary, type SummaryInput } from './summary.js';
import { nameOf, reasonsOf, type Table, tableFor } from './table.js';

export interface MarkdownInput extends SummaryInput {
  /** Written as it is, on the last line. */
  readonly marker?: string;
  /** In UTF-8. The summary and the marker are kept even if they alone are longer. */
  readonly maxBytes: number;
}

/** GitHub's limits. */
export const MAX_BYTES = { comment: 65_536, stepSummary: 2 ** 20 } as const;

const MAX_TIMELINES = 5;
const MAX_NAMED = 3;

export function renderMarkdown(input: MarkdownInput): string {
  const { checks, comparison, contractChanges = [], errors = [], marker = '', maxBytes } = input;
  const table = tableFor(checks, comparison);
  const known = new Set(comparison?.stillFailing.map(({ key }) => key));
  const failing = checks
    .filter(({ status }) => status !== 'pass')
    .sort((a, b) => SEVERITY[b.status] - SEVERITY[a.status]);
  const regressions = failing.filter(({ key }) => !known.has(key));
  const old = failing.filter(({ key }) => known.has(key));
  const summary = renderSummary(input);

  let spare = maxBytes - bytesOfPart(summary) - bytesOfPart(marker);
  let isWhole = true;
  const fit = (section: Section, share = 1): string => {
    const fitted = fitSection(section, spare * share);
    spare -= bytesOfPart(fitted.text);
    isWhole &&= fitted.isWhole;
    return fitted.text;
  };
  // Space goes out in this order. The short sections come first, so that a flood of failures cannot hide them.
  const errorText = fit({ opening: '### Errors\n', items: errors.map((error) => `- 🚫 ${inert(error, 1000)}`) }, 1 / 4);
  const changeText = fit(changeSection(contractChanges), 1 / 3);
  const adviceText = fit(adviceSection([...regressions, ...old]), 1 / 6);
  const timelineText = fit(timelineSection([...regressions, ...old]), 1 / 4);
  const removedText = fit(removedSection(noLongerChecked(input)), 1 / 8);
  const regressionText = fit(tableSection(comparison ? 'Regressions' : 'Failures', regressions, table));
  const oldText = fit(tableSection('Still failing', old, table));
  const fixedText = isWhole ? fit(tableSection('Fixed', comparison?.fixed ?? [], table)) : '';
  const passText = isWhole ? fit(passSection(checks, comparison, table)) : '';

  const failures = [regressionText, oldText, timelineText];
  const parts = [summary, errorText, ...failures, changeText, removedText, adviceText, fixedText, passText, marker];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function tableSection(title: string, checks: readonly Check[], { header, rowOf }: Table): Section {
  return { opening: `### ${title}\n\n${header}`, items: checks.map(rowOf) };
}

function timelineSection(failing: readonly Check[]): Section {
  const drawn = failing.filter(({ timeline }) => timeline).slice(0, MAX_TIMELINES);
  return {
    opening: '### What happened',
    items: drawn.map((check) => `\n${nameOf(check)} ${reasonsOf(check)}\n\n${fencedTimeline(check.timeline ?? '')}`),
  };
}

function changeSection(changes: readonly ContractChange[]): Section {
  return {
    opening: '### Contracts deleted, relabelled or loosened\n',
    items: changes.map(
      (change) =>
        `- **${change.kind}** ${nameOf(change)}: ${inert(change.detail, 300)}<br><sub>${inert(change.file, 200)}</sub>`,
    ),
  };
}

function removedSection(removed: readonly Check[]): Section {
  const was = { pass: 'passed', fail: 'failed', inconclusive: 'was inconclusive' } as const;
  return {
    opening: '### No longer checked\n',
    items: removed.map((check) => `- ${nameOf(check)} ${was[check.status]} in the base.`),
  };
}

function adviceSection(failing: readonly Check[]): Section {
  const byAdvice = new Map<string, Check[]>();
  for (const check of failing) {
    if (check.advice && !byAdvice.get(check.advice)?.push(check)) byAdvice.set(check.advice, [check]);
  }
  const items = [...byAdvice].map(([advice, checks]) => {
    const names = checks.slice(0, MAX_NAMED).map(({ id }) => inertCode(id, 60));
    const more = checks.length > MAX_NAMED ? ` and ${checks.length - MAX_NAMED} more` : '';
    return `- ${names.join(', ')}${more}<br>${inert(advice, 600)}`;
  });
  return { opening: '### How to fix\n', items };
}

/** Those whose times moved most come first. */
function passSection(checks: readonly Check[], comparison: Comparison | undefined, { header, rowOf }: Table): Section {
  const fixed = new Set(comparison?.fixed.map(({ key }) => key));
  const drift = ({ key }: Check): number =>
    Math.max(0, ...(comparison?.movements.get(key) ?? []).map(({ changeSec }) => Math.abs(changeSec ?? 0)));
  const passes = checks.filter(({ status, key }) => status === 'pass' && !fixed.has(key));
  return {
    opening: `<details>\n<summary>${counted(passes.length, fixed.size > 0 ? 'other check' : 'check')} passed</summary>\n\n${header}`,
    items: passes.sort((a, b) => drift(b) - drift(a)).map(rowOf),
    closing: '\n\n</details>',
  };
}
