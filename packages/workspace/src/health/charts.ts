import type { Spread } from '@hotato/base';
import type { IncidentKind, Severity } from '@hotato/core';
import type { Chart, SeriesStep } from '@hotato/report/html';
import type { HealthFilter } from './coverage.js';
import type { Group, Health } from './health.js';
import type { HealthFigures } from './totals.js';
import { describeCritical, describeInterval, describePeriod, describeShare, describeTimes } from './wording.js';

/** How a figure's calls differ from those of the whole page. */
export type Narrowing = Partial<Omit<HealthFilter, 'origin'>>;

/** Where figures lead. A page that stands alone has none. */
export interface Links {
  toCalls(narrowing: Narrowing, only?: 'critical' | 'unscored'): string;
  toMoments(kind: IncidentKind, severity?: Severity): string;
  toHealth(narrowing: Narrowing): string;
}

const GROUPS_DRAWN = 12;
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

const nameDay = (day: string): string => `${Number(day.slice(8))} ${MONTHS[Number(day.slice(5, 7)) - 1]}`;

export function chartHealth(health: Health, links?: Links): Chart[] {
  const { days, weeks, overall, agents, releases } = health;
  const unit = weeks ? 'week' : 'day';
  const listSteps = (
    measure: (figures: HealthFigures) => Omit<SeriesStep, 'label' | 'href'>,
    only?: 'critical',
  ): SeriesStep[] =>
    (weeks ?? days).map(({ figures, ...period }) => {
      const step = figures ? measure(figures) : { values: null, description: 'No calls' };
      const href = figures ? links?.toCalls(period, only) : undefined;
      const description = `${describePeriod(period)}. ${step.description}.`;
      return { ...step, label: nameDay(period.since), description, href };
    });
  const chartTimes = (title: string, note: string, pick: (figures: HealthFigures) => Spread): Chart[] =>
    pick(overall).count === 0
      ? []
      : [
          {
            kind: 'series',
            title,
            note,
            unit: 'seconds',
            marks: 'lines',
            names: ['median', '95th percentile'],
            steps: listSteps((figures) => measureTimes(pick(figures))),
          },
        ];
  const named = releases.filter(({ release }) => release !== null);
  return [
    {
      kind: 'series',
      title: `Calls with a critical incident, by ${unit}`,
      note: `The share of the scored calls. A ${unit} with none leaves a gap, and one with few has a tall interval.`,
      unit: 'share',
      marks: 'lines',
      names: ['share'],
      steps: listSteps(measureShare, 'critical'),
    },
    ...(agents.length > 1 ? [chartGroups('agent', agents.toReversed(), 'highest', links)] : []),
    ...(named.length > 1 ? [chartGroups('release', named, 'newest', links)] : []),
    {
      kind: 'series',
      title: `Calls by ${unit}`,
      note: 'A call that could not be scored is never counted as healthy.',
      unit: 'count',
      marks: 'bars',
      names: ['healthy', 'critical', 'unscored'],
      steps: listSteps(measureCounts),
    },
    ...chartTimes(
      `Response gap by ${unit}`,
      'How long the caller waited for each answer that came.',
      ({ responseGap }) => responseGap,
    ),
    ...chartTimes(
      `Time to yield by ${unit}`,
      'How long the agent talked on, each time that it stopped for an interruption.',
      ({ timeToYield }) => timeToYield,
    ),
  ];
}

const measureShare = (figures: HealthFigures): Omit<SeriesStep, 'label'> => ({
  values: figures.share && [figures.share.value],
  interval: figures.share ?? undefined,
  description: describeCritical(figures),
});

const measureCounts = ({ calls, scored, critical }: HealthFigures): Omit<SeriesStep, 'label'> => ({
  values: [scored - critical, critical, calls - scored],
  description: `${scored - critical} healthy, ${critical} critical, ${calls - scored} unscored`,
});

const measureTimes = (spread: Spread): Omit<SeriesStep, 'label'> => ({
  values: spread.p50 === null || spread.p95 === null ? null : [spread.p50, spread.p95],
  description: spread.count > 0 ? `${describeTimes(spread)}, of ${spread.count} measured` : 'None measured',
});

const chartGroups = (noun: string, groups: readonly Group[], first: string, links?: Links): Chart => ({
  kind: 'ranges',
  title: `Calls with a critical incident, by ${noun}`,
  note: `${groups.length > GROUPS_DRAWN ? `The ${GROUPS_DRAWN} ${first} of ${groups.length}` : `The ${first} first`}. The dot is the share of the scored calls, and the band its 95 % interval.`,
  unit: 'share',
  rows: groups.slice(0, GROUPS_DRAWN).map(({ agent, release, figures }) => ({
    label: release ? `${agent} ${release}` : agent,
    description: figures.share
      ? `${describeShare(figures)} of ${figures.scored} (${describeInterval(figures)})`
      : 'none scored',
    estimate: figures.share,
    href: links?.toHealth({ agent, release: release ?? undefined }),
  })),
});
