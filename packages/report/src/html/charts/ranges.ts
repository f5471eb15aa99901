import { across, html, type Markup } from '../markup.js';
import { chooseScale, type Unit } from './scale.js';

/** An estimate for each of a few groups, with its interval, on one axis. */
export interface Ranges {
  readonly kind: 'ranges';
  readonly title: string;
  readonly note: string;
  readonly unit: Unit;
  readonly rows: readonly Range[];
}

interface Range {
  readonly label: string;
  /** The figure in words, which is written beside the label. */
  readonly description: string;
  /** Null where nothing was measured. */
  readonly estimate: { readonly value: number; readonly low: number; readonly high: number } | null;
  readonly href?: string;
}

export function renderRanges({ unit, rows }: Ranges): Markup {
  const { max, ticks } = chooseScale(
    unit,
    rows.map(({ estimate }) => estimate?.high ?? 0),
  );
  const toX = (value: number): string => across(value / max);
  const grid = ticks.map(({ value }) => html`<line class="grid" x1="${toX(value)}" x2="${toX(value)}" y2="100%"/>`);
  return html`<ul class="ranges">
    ${rows.map(
      ({ label, description, estimate, href }) => html`<li>
        <p>${href ? html`<a href="${href}">${label}</a>` : html`<b>${label}</b>`} <span class="note">${description}</span></p>
        <svg aria-hidden="true">${grid}${
          estimate &&
          html`<rect class="interval" x="${toX(estimate.low)}" width="${toX(estimate.high - estimate.low)}" y="25%" height="50%" rx="3"/>
            <g class="curve first"><circle cx="${toX(estimate.value)}" cy="50%" r="4"/></g>`
        }</svg></li>`,
    )}
    <li aria-hidden="true"><p></p><svg>${ticks.map(({ value, label }) => html`<text class="tick" x="${toX(value)}" y="16" text-anchor="middle">${label}</text>`)}</svg></li>
  </ul>`;
}
