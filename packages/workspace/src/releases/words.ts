import { capitalise, counted } from '@hotato/base';
import { describeReason, type Finding } from '@hotato/findings';
import { hasWorsened, latestSide, type Pair } from '@hotato/findings/compare';
import { describeBothTimes } from '@hotato/report/review';
import type { Run } from './find.js';
import type { Groups, Readiness } from './readiness.js';

export const ANSWERS: Readonly<Record<Readiness['answer'], string>> = {
  ready: 'Ready',
  'no-worse': 'Not shown to be ready',
  'not-ready': 'Not ready',
  'no-verdict': 'No verdict',
};

const LAST_RESULTS = { pass: 'passed', fail: 'failed', inconclusive: 'had no verdict' } as const;

const listReasons = (pair: Pair): string[] => latestSide(pair).reasons.map(describeReason);

/** In the order in which they are shown. */
export const CHANGE_GROUPS: Readonly<Record<keyof Groups, { readonly title: string; explain(pair: Pair): string[] }>> =
  {
    newFailures: { title: 'New failures', explain: listReasons },
    undecided: { title: 'No verdict', explain: listReasons },
    dropped: {
      title: 'No longer checked',
      explain: ({ before }) => [`When it last ran, it ${LAST_RESULTS[before?.status ?? 'inconclusive']}.`],
    },
    loosened: { title: 'Loosened', explain: ({ termChanges }) => termChanges.map(({ text }) => text) },
    stillFailing: {
      title: 'Still failing',
      explain: (pair) => [...(hasWorsened(pair) ? ['It has got worse.'] : []), ...listReasons(pair)],
    },
    slower: {
      title: 'Slower, though inside the bound',
      explain: (pair) => describeBothTimes(pair).map((line) => `${line}.`),
    },
    fixed: { title: 'Fixed', explain: (pair) => describeBothTimes(pair).map((line) => `${line}.`) },
  };

export const GROUP_NAMES = Object.keys(CHANGE_GROUPS) as (keyof Groups)[];

const NAMED = 3;

export const nameSome = (findings: readonly Finding[]): string =>
  `${findings
    .slice(0, NAMED)
    .map(({ subject }) => subject.id)
    .join(', ')}${findings.length > NAMED ? ` and ${findings.length - NAMED} more` : ''}`;

export const describeRunCounts = ({ pass, fail, inconclusive }: Pick<Run, 'pass' | 'fail' | 'inconclusive'>): string =>
  [fail > 0 && `${fail} failed`, inconclusive > 0 && `${inconclusive} with no verdict`, `${pass} passed`]
    .filter(Boolean)
    .join(', ');

export function describeRun(run: Run): string {
  const { state, discardedBy, discardReason } = run;
  const outcome = {
    unfinished: 'it stopped early, or is still going',
    replaced: 'it stopped early, and was run again',
    broken: `it broke: ${describeRunCounts(run)}`,
    finished: describeRunCounts(run),
  }[state];
  return `${capitalise(outcome)}${discardedBy === null ? '' : `. ${discardedBy} discarded it: ${discardReason}`}`;
}

export const describeRuns = ({ runs, brokenRuns }: { runs: number; brokenRuns: number }): string =>
  `${counted(runs, 'run')}${brokenRuns > 0 ? `, ${brokenRuns} not complete` : ''}`;
