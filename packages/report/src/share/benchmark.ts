import { counted, paragraphs, rounded, seconds } from '@hotato/base';
import { type Finding, gatherClues } from '@hotato/findings';
import { compare, latestSide, type Pair } from '@hotato/findings/compare';
import { toEvidenceJson } from '@hotato/ladder';
import type { BenchmarkCompareJson, ScenarioResultJson, SharedScenarioJson } from '@hotato/schema';
import { inert } from '../markdown/escape.js';
import { STATUS_WORDS } from '../names.js';
import { toMarkdownTable } from './body.js';

type SideBySide = Pick<BenchmarkCompareJson, 'scenarios' | 'not_shared'>;

/** Pairs each later run with the first. */
export function alignRuns([first = [], ...later]: readonly (readonly Finding[])[]): SideBySide {
  const comparisons = later.map((findings) => compare(first, findings));
  const partners = comparisons.map((pairs) => new Map(pairs.map((pair) => [pair.before, pair])));
  const scenarios = first.flatMap((finding) => {
    const pairs = partners.map((each) => each.get(finding));
    if (!pairs.every((pair) => pair?.after)) return [];
    const results = [toResult(finding), ...(pairs as Pair[]).map((pair) => toResult(latestSide(pair), pair))];
    return { id: finding.subject.id, expect: finding.terms.label?.expect ?? null, results };
  });
  const unpaired = comparisons.flat().filter(({ change }) => change === 'unpaired');
  return { scenarios, not_shared: [...new Set(unpaired.map((pair) => latestSide(pair).subject.id))] };
}

const measure = (finding: Finding): ReturnType<typeof toEvidenceJson> =>
  toEvidenceJson({ finding, clues: finding.status === 'inconclusive' ? {} : gatherClues(finding) });

/** Even a tighter bound is another question, whatever the verdict. */
function findDoubt({ termChanges, change }: Pair): string | undefined {
  const changes = termChanges.filter(({ kind }) => kind !== 'replaced').map(({ text }) => text);
  if (changes.length > 0) return `It was judged on other terms than in the first run. ${changes.join(' ')}`;
  return change === 'not_scorable' ? 'It has no verdict here, or none in the first run.' : undefined;
}

function toResult(finding: Finding, pair?: Pair): ScenarioResultJson {
  const [now, doubt] = [measure(finding), pair && findDoubt(pair)];
  const was = pair?.before && !doubt ? measure(pair.before) : undefined;
  const subtract = (key: 'talk_over_sec' | 'seconds_to_yield'): number | null => {
    const [value, earlier] = [now[key], was?.[key]];
    return typeof value === 'number' && typeof earlier === 'number' ? rounded(value - earlier) : null;
  };
  return {
    status: finding.status,
    did_yield: now.did_yield,
    talk_over_sec: now.talk_over_sec,
    seconds_to_yield: now.seconds_to_yield,
    talk_over_delta_sec: subtract('talk_over_sec'),
    seconds_to_yield_delta_sec: subtract('seconds_to_yield'),
    comparable: !doubt && finding.status !== 'inconclusive',
    note: doubt ?? (pair?.isSame && finding.evidence.sha256 ? 'It is the same recording as in the first run.' : null),
  };
}

function describeTime(value: number | null, delta: number | null, absence: string): string {
  if (value === null) return absence;
  return delta === null ? seconds(value) : `${seconds(value)} (${delta < 0 ? '−' : '+'}${seconds(Math.abs(delta))})`;
}

const CELLS: Readonly<Record<string, (result: ScenarioResultJson) => string>> = {
  Yield: ({ did_yield: stopped, status }) =>
    `${stopped === null ? '' : stopped ? 'stopped, ' : 'talked on, '}${STATUS_WORDS[status]}`,
  'Talk-over': (result) => describeTime(result.talk_over_sec, result.talk_over_delta_sec, '–'),
  'Time to yield': (result) =>
    describeTime(
      result.seconds_to_yield,
      result.seconds_to_yield_delta_sec,
      result.did_yield === false ? 'never' : '–',
    ),
};

export function renderSideBySide({ scenarios, not_shared: others }: SideBySide, runs: readonly string[]): string {
  const names = runs.map((name) => inert(name, 60));
  const toRow = ({ id, expect, results }: SharedScenarioJson, cell: (typeof CELLS)[string]): string[] => [
    inert(id, 100),
    expect ?? '–',
    ...results.map((result, at) => (at > 0 && !result.comparable ? `${cell(result)} (not compared)` : cell(result))),
  ];
  const notes = scenarios.flatMap(({ id, results }) =>
    results.flatMap(({ note }, at) => (note ? `- In ${names[at]}, ${inert(id, 100)}: ${inert(note, 400)}` : [])),
  );
  return paragraphs(
    '# Benchmark comparison',
    `The runs share ${counted(scenarios.length, 'scenario')}. Differences are from ${names[0]}. Each figure is of one recording, and ranks no platform.`,
    ...Object.entries(CELLS).flatMap(([title, cell]) => [
      `## ${title}`,
      toMarkdownTable(
        ['Scenario', 'Should', ...names],
        scenarios.map((scenario) => toRow(scenario, cell)),
      ),
    ]),
    notes.length > 0 && `## Notes\n\n${notes.join('\n')}`,
    others.length > 0 && `## Not in every run\n\nThese are left out: ${others.map((id) => inert(id, 100)).join(', ')}.`,
  );
}
