import type { Ranges } from './ranges.js';
import type { Series } from './series.js';

/** What a chart is drawn from. All its text is plain, and may be anyone's. */
export type Chart = Strips | Scatter | Series | Ranges;

interface Titled {
  readonly title: string;
  readonly note: string;
}

/** From the foot of a bar to its top. */
export const STANDINGS = ['passed', 'inferredPass', 'unknown', 'inferredFail', 'failed'] as const;

/** How many of some fixtures stand each way. */
export type Standings = Readonly<Record<(typeof STANDINGS)[number], number>>;

/** A column for each value of one setting, with a bar in each lane. */
export interface Strips extends Titled {
  readonly kind: 'strips';
  readonly axis: string;
  readonly lanes: readonly string[];
  readonly columns: readonly Column[];
}

export interface Column {
  readonly label: string;
  /** Written above it, such as "best". */
  readonly flag?: string;
  readonly bars: readonly Standings[];
}

/** Counts against counts. The goal is the top right corner. */
export interface Scatter extends Titled {
  readonly kind: 'scatter';
  readonly x: CountAxis;
  readonly y: CountAxis;
  readonly points: readonly ChartPoint[];
}

export interface CountAxis {
  readonly name: string;
  readonly max: number;
}

export interface ChartPoint {
  readonly x: number;
  readonly y: number;
  /** How many choices lie here. */
  readonly count: number;
  /** Whether calls showed that one of them lies just here. Otherwise it is the best that they could do. */
  readonly isMeasured: boolean;
  readonly description: string;
}
