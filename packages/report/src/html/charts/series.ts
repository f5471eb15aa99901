import { sum } from '@hotato/base';
import { across, type Content, html, type Markup } from '../markup.js';
import { chooseScale, type Scale, type Unit } from './scale.js';

/** A column for each step of time. */
export interface Series {
  readonly kind: 'series';
  readonly title: string;
  readonly note: string;
  readonly unit: Unit;
  /** Bars are stacked, and drawn solid, hatched and outlined. Lines are solid, then dashed. */
  readonly marks: 'bars' | 'lines';
  /** One for each of a step's values. */
  readonly names: readonly string[];
  readonly steps: readonly SeriesStep[];
}

export interface SeriesStep {
  readonly label: string;
  readonly description: string;
  /** Null where nothing was measured, which leaves a gap. */
  readonly values: readonly number[] | null;
  /** Around the first value. */
  readonly interval?: { readonly low: number; readonly high: number };
  readonly href?: string;
}

const TOP = 10;
const PLOT_HEIGHT = 150;
const BOTTOM = TOP + PLOT_HEIGHT;
const MAX_LABELS = 8;
const MAX_BAR_SHARE = 0.06;
/** With more steps than this, dots would hide the line. */
const MAX_DOTTED = 62;
const BAR_STYLES = ['passed', 'failed', 'unknown'];
const LINE_STYLES = ['first', 'second'];

export function renderSeries(chart: Series): Markup {
  const { title, unit, marks, steps } = chart;
  const heights = steps.flatMap(({ values, interval }) =>
    marks === 'bars' ? sum(values ?? []) : [...(values ?? []), interval?.high ?? 0],
  );
  const scale = chooseScale(unit, heights);
  return html`<div class="stage series">
      <svg height="${BOTTOM + 24}" role="group" aria-label="${title}. The table below has the same figures.">
        ${scale.ticks.map(({ value, label }) => {
          const y = toY(value, scale);
          return html`<line class="grid" x1="0" x2="100%" y1="${y}" y2="${y}"/><text class="tick" x="-6" y="${y + 4}" text-anchor="end">${label}</text>`;
        })}
        ${steps.map((_, index) => renderStep(chart, index, scale))}
      </svg>
    </div>
    ${renderLegend(chart)}`;
}

const toY = (value: number, { max }: Scale): number => Math.round(10 * (BOTTOM - (PLOT_HEIGHT * value) / max)) / 10;

/** The table has the same links, so the keyboard passes these by. */
function renderStep(chart: Series, index: number, scale: Scale): Markup {
  const { steps, marks } = chart;
  const { label, description, values, href } = steps[index] as SeriesStep;
  const stride = Math.ceil(steps.length / MAX_LABELS);
  // Counted from the last step, so that it always has its label.
  const fromEnd = steps.length - 1 - index;
  const anchor = fromEnd === 0 && steps.length > MAX_LABELS ? 'end' : 'middle';
  const drawn = html`<title>${description}</title>
    <rect class="step" x="${across(index / steps.length)}" width="${across(1 / steps.length)}" y="${TOP}" height="${PLOT_HEIGHT}"/>
    ${values && (marks === 'bars' ? renderBars : renderLines)(steps, index, scale)}`;
  return html`${href ? html`<a href="${href}" tabindex="-1">${drawn}</a>` : html`<g>${drawn}</g>`}
    ${fromEnd % stride === 0 && html`<text class="tick ${steps.length > 4 && fromEnd % (2 * stride) !== 0 && 'minor'}" x="${across((index + 0.5) / steps.length)}" y="${BOTTOM + 18}" text-anchor="${anchor}">${label}</text>`}`;
}

function spanColumn(index: number, count: number): Markup {
  const width = Math.min(MAX_BAR_SHARE, 0.72 / count);
  return html`x="${across((index + 0.5) / count - width / 2)}" width="${across(width)}"`;
}

const spanValues = (low: number, high: number, scale: Scale): Markup =>
  html`y="${toY(high, scale)}" height="${(toY(low, scale) - toY(high, scale)).toFixed(1)}"`;

function renderBars(steps: readonly SeriesStep[], index: number, scale: Scale): Content {
  const values = steps[index]?.values ?? [];
  return values.map((value, at) => {
    const below = sum(values.slice(0, at));
    return (
      value > 0 &&
      html`<rect class="bar ${BAR_STYLES[at]}" ${spanColumn(index, steps.length)} ${spanValues(below, below + value, scale)}/>`
    );
  });
}

function renderLines(steps: readonly SeriesStep[], index: number, scale: Scale): Content {
  const { values, interval } = steps[index] as SeriesStep;
  const [before, after] = [steps[index - 1]?.values, steps[index + 1]?.values];
  const toX = (at: number): string => across((at + 0.5) / steps.length);
  const isDotted = steps.length <= MAX_DOTTED || (!before && !after);
  return [
    interval &&
      html`<rect class="interval" ${spanColumn(index, steps.length)} ${spanValues(interval.low, interval.high, scale)}/>`,
    values?.map(
      (value, at) => html`<g class="curve ${LINE_STYLES[at]}">
        ${before && html`<line x1="${toX(index - 1)}" y1="${toY(before[at] ?? 0, scale)}" x2="${toX(index)}" y2="${toY(value, scale)}"/>`}
        ${isDotted && html`<circle cx="${toX(index)}" cy="${toY(value, scale)}" r="3"/>`}</g>`,
    ),
  ];
}

function renderLegend({ marks, names, steps }: Series): Markup {
  const renderKey = (at: number): Markup =>
    marks === 'bars'
      ? html`<rect class="bar ${BAR_STYLES[at]}" x="1" y="1" width="14" height="14"/>`
      : html`<g class="curve ${LINE_STYLES[at]}"><line x2="16" y1="8" y2="8"/><circle cx="8" cy="8" r="3"/></g>`;
  return html`<ul class="legend">
    ${names.map((name, at) => html`<li><svg aria-hidden="true">${renderKey(at)}</svg>${name}</li>`)}
    ${steps.some(({ interval }) => interval) && html`<li><svg aria-hidden="true"><rect class="interval" x="3" width="10" height="16"/></svg>95 % interval</li>`}
  </ul>`;
}
