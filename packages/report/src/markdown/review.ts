import { counted, groupBy, paragraphs } from '@hotato/base';
import { type Finding, worstFirst } from '@hotato/findings';
import { latestSide, measureNotableRise, type Pair, type Review } from '@hotato/findings/compare';
import { indexPairs, passesUnproven, selectDropped, selectPairs, selectTermChanges } from '../changes.js';
import { drawSketch, explainAdvice } from '../text/score.js';
import { fencedTimeline, inert, inertCode } from './escape.js';
import { countPartBytes, fitSection, type Section } from './section.js';
import { renderSummary } from './summary.js';
import { type CheckTable, describeEarlier, ICONS, layOutTable, showName, showReasons } from './table.js';

interface MarkdownOptions {
  /** In UTF-8. The summary and the marker are kept even if they alone are longer. */
  readonly maxBytes: number;
  /** Written as it is, on the last line. */
  readonly marker?: string;
  /** From `findRunUrl`. */
  readonly runUrl?: string;
  /** In place of the verdict, where the text around it gives that. */
  readonly heading?: string;
}

/** GitHub's limits. */
export const MAX_BYTES = { comment: 65_536, stepSummary: 2 ** 20 } as const;

const MAX_TIMELINES = 5;
const MAX_NAMED = 3;

export function renderMarkdown(review: Review, { maxBytes, marker = '', runUrl, heading }: MarkdownOptions): string {
  const { findings, errors, hasBaseVerdicts } = review;
  const [table, findPair] = [layOutTable(review), indexPairs(review)];
  const regressions = review.regressions.toSorted(worstFirst);
  const isNew = new Set(regressions);
  const old = findings.filter((finding) => finding.status !== 'pass' && !isNew.has(finding)).sort(worstFirst);
  const passes = groupPasses(findings, findPair);
  const rows = (title: string, listed: readonly Finding[]): Section => ({
    opening: `### ${title}\n\n${table.header}`,
    items: listed.map(table.renderRow),
  });

  const summary = renderSummary(review, runUrl, heading);
  let spare = maxBytes - countPartBytes(summary) - countPartBytes(marker);
  let isWhole = true;
  const fit = (section: Section, share = 1): string => {
    const fitted = fitSection(section, spare * share);
    spare -= countPartBytes(fitted.text);
    isWhole &&= fitted.isWhole;
    return fitted.text;
  };

  // Space goes out in this order. The short sections come first, so that a flood of failures cannot hide them.
  const errorText = fit({ opening: '### Errors\n', items: errors.map((error) => `- 🚫 ${inert(error, 1000)}`) }, 1 / 4);
  const termText = fit(listTermChanges(review), 1 / 3);
  const driftText = fit(listDrifts(review), 1 / 6);
  const adviceText = fit(listAdvice([...regressions, ...old]), 1 / 6);
  const timelineText = fit(listTimelines([...regressions, ...old]), 1 / 4);
  const droppedText = fit(listDropped(review), 1 / 8);
  const slowerText = fit(rows('Slower, though inside the bound', passes.slower), 1 / 8);
  const regressionText = fit(rows(hasBaseVerdicts ? 'Regressions' : 'Failures', regressions));
  const oldText = fit(rows('Still failing', old));
  const unprovenText = isWhole ? fit(rows('Passing, with no proof of a fix', passes.unproven)) : '';
  const fixedText = isWhole ? fit(rows('Fixed', passes.fixed)) : '';
  const passText = isWhole ? fit(foldPasses(passes.others, passes.others.length < review.counts.pass, table)) : '';

  const failures = [errorText, regressionText, driftText, oldText, timelineText];
  const news = [termText, unprovenText, slowerText, droppedText];
  return `${paragraphs(summary, ...failures, ...news, adviceText, fixedText, passText, marker)}\n`;
}

/** In each group, those whose times moved most come first. */
function groupPasses(
  findings: readonly Finding[],
  findPair: (finding: Finding) => Pair | undefined,
): Record<'fixed' | 'unproven' | 'slower' | 'others', Finding[]> {
  const groups = { fixed: [], unproven: [], slower: [], others: [] } as ReturnType<typeof groupPasses>;
  const moved = (finding: Finding): number =>
    Math.max(
      0,
      ...(findPair(finding)?.movements ?? []).map(({ was, value }) =>
        was === null || value === null ? 0 : Math.abs(value - was),
      ),
    );
  for (const finding of findings.filter(({ status }) => status === 'pass').sort((a, b) => moved(b) - moved(a))) {
    const pair = findPair(finding);
    const group =
      pair &&
      ((pair.change === 'fixed' && 'fixed') ||
        (passesUnproven(pair) && 'unproven') ||
        (measureNotableRise(pair) > 0 && 'slower'));
    groups[group || 'others'].push(finding);
  }
  return groups;
}

function listTimelines(failing: readonly Finding[]): Section {
  const drawn = failing.filter(({ status, sketch }) => status === 'fail' && sketch).slice(0, MAX_TIMELINES);
  return {
    opening: '### What happened',
    items: drawn.map(
      (finding) => `\n${showName(finding)} ${showReasons(finding)}\n\n${fencedTimeline(drawSketch(finding) ?? '')}`,
    ),
  };
}

function listTermChanges(review: Review): Section {
  return {
    opening: '### Changed terms\n',
    items: selectTermChanges(selectPairs(review)).map(({ finding, kind, text }) => {
      const { file } = finding.subject;
      return `- **${kind}** ${showName(finding)}: ${inert(text, 300)}${file ? `<br><sub>${inert(file, 200)}</sub>` : ''}`;
    }),
  };
}

const listDrifts = ({ objections }: Review): Section => ({
  opening: '### Beyond the tolerances\n',
  items: objections.flatMap(({ code, pair, text }) =>
    code === 'drifted' && pair ? `- ${ICONS.fail} ${showName(latestSide(pair))}: ${inert(text, 300)}` : [],
  ),
});

const listDropped = (review: Review): Section => ({
  opening: '### No longer checked\n',
  items: selectDropped(review).map((finding) => `- ${showName(finding)} ${describeEarlier(finding)}.`),
});

function listAdvice(failing: readonly Finding[]): Section {
  const byAdvice = groupBy(failing, ({ advice }) => advice && explainAdvice(advice));
  const items = [...byAdvice].flatMap(([advice, advised]) => {
    if (!advice) return [];
    const names = advised.slice(0, MAX_NAMED).map(({ subject }) => inertCode(subject.id, 60));
    const more = advised.length > MAX_NAMED ? ` and ${advised.length - MAX_NAMED} more` : '';
    return `- ${names.join(', ')}${more}<br>${inert(advice, 1000)}`;
  });
  return { opening: '### How to fix\n', items };
}

const foldPasses = (
  passes: readonly Finding[],
  areOthersShown: boolean,
  { header, renderRow }: CheckTable,
): Section => ({
  opening: `<details>\n<summary>${counted(passes.length, areOthersShown ? 'other check' : 'check')} passed</summary>\n\n${header}`,
  items: passes.map(renderRow),
  closing: '\n\n</details>',
});

/** The address of the GitHub workflow run that this process is part of, or of another in its repository. */
export function findRunUrl(runId: string | number | undefined = process.env.GITHUB_RUN_ID): string | undefined {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
  const url = `${server}/${repository}/actions/runs/${runId}`;
  return repository && /^https?:\/\/[\w.:/-]+\/\d+$/.test(url) ? url : undefined;
}
