import { percent, type Spread, seconds } from '@hotato/base';
import type { Origin } from '../store/index.js';
import type { Period } from './coverage.js';
import type { Health } from './health.js';
import type { HealthFigures } from './totals.js';

export const ORIGIN_NAMES: Readonly<Record<Origin, string>> = {
  real: 'real calls',
  'live-test': 'live-test calls',
  mock: 'mock calls',
};

const NONE = '–';

export const describeShare = ({ share }: HealthFigures): string => (share ? percent(share.value) : NONE);

export const describeInterval = ({ share }: HealthFigures): string =>
  share ? `${percent(share.low).replace(' %', '')} to ${percent(share.high)}` : NONE;

export const describeSeconds = (time: number | null): string => (time === null ? NONE : seconds(time));

/** Such as "0.80 / 1.95 s". */
export const describeTimes = ({ p50, p95 }: Spread): string =>
  p50 === null || p95 === null ? NONE : `${p50.toFixed(2)} / ${seconds(p95)}`;

export const describeCritical = (figures: HealthFigures): string =>
  figures.share
    ? `${figures.critical} of ${figures.scored} scored had a critical incident: ${describeShare(figures)} (${describeInterval(figures)})`
    : 'No call could be scored';

export const describePeriod = ({ since, until }: Period): string => (since === until ? since : `${since} to ${until}`);

export const describeFilter = ({ origin, agent, release, since, until }: Health['filter']): string =>
  `${ORIGIN_NAMES[origin]}${agent ? ` of ${agent}` : ''}${release ? ` in release ${release}` : ''} ${since === until ? 'on' : 'from'} ${describePeriod({ since, until })} (UTC)`;

export const FIGURE_COLUMNS = [
  'Calls',
  'Unscored',
  'Critical',
  'Share',
  '95 % interval',
  'Gap p50 / p95',
  'Yield p50 / p95',
];

/** One for each of `FIGURE_COLUMNS`. */
export const toFigureCells = (figures: HealthFigures): [string, string, string, ...string[]] => [
  String(figures.calls),
  String(figures.calls - figures.scored),
  String(figures.critical),
  describeShare(figures),
  describeInterval(figures),
  describeTimes(figures.responseGap),
  describeTimes(figures.timeToYield),
];
