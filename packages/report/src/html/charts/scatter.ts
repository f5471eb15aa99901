import { across, html, type Markup } from '../markup.js';
import type { ChartPoint, CountAxis, Scatter } from './chart.js';

const TOP = 50;
const PLOT_HEIGHT = 200;
const BOTTOM = TOP + PLOT_HEIGHT;
const RADIUS = 14;
/** The share of the width that is kept clear at each side, for the points that lie on an edge. */
const INSET = 0.08;
const MAX_TICKS = 6;

export function renderScatter({ title, x, y, points }: Scatter): Markup {
  const toX = (count: number): string => across(INSET + ((1 - 2 * INSET) * count) / x.max);
  const toY = (count: number): number => Math.round(BOTTOM - (PLOT_HEIGHT * count) / y.max);
  const renderPoint = (point: ChartPoint): Markup => {
    const isGoal = point.x === x.max && point.y === y.max;
    return html`<g class="point ${point.isMeasured && 'measured'} ${isGoal && point.isMeasured ? 'good' : 'plain'}"><title>${point.description}</title>
      <circle cx="${toX(point.x)}" cy="${toY(point.y)}" r="${RADIUS}"/>
      <text x="${toX(point.x)}" y="${toY(point.y) + 4}" text-anchor="middle">${point.count}</text></g>`;
  };
  return html`<div class="stage">
      <svg height="${BOTTOM + 58}" role="img" aria-label="${title}. ${points.map(({ description }) => description).join(' ')}">
        ${listTicks(x).map(
          (count) =>
            html`<line class="grid" x1="${toX(count)}" x2="${toX(count)}" y1="${TOP}" y2="${BOTTOM}"/>
              <text class="tick" x="${toX(count)}" y="${BOTTOM + 32}" text-anchor="middle">${count}</text>`,
        )}
        ${listTicks(y).map(
          (count) =>
            html`<line class="grid" x1="${toX(0)}" x2="${toX(x.max)}" y1="${toY(count)}" y2="${toY(count)}"/>
              <text class="tick" x="-4" y="${toY(count) + 4}" text-anchor="end">${count}</text>`,
        )}
        <text class="lane" x="-48" y="${TOP - 28}">${y.name}</text>
        <text class="lane" x="50%" y="${BOTTOM + 52}" text-anchor="middle">${x.name}</text>
        <circle class="flagged" cx="${toX(x.max)}" cy="${TOP}" r="${RADIUS + 5}"/>
        <text class="lane" x="${toX(x.max)}" y="${TOP - 28}" text-anchor="middle">goal</text>
        ${points.map(renderPoint)}
      </svg>
    </div>
    <ul class="legend">
      <li><svg aria-hidden="true" class="point measured plain"><circle cx="8" cy="8" r="7"/></svg>calls showed that a choice does this well</li>
      <li><svg aria-hidden="true" class="point plain"><circle cx="8" cy="8" r="7"/></svg>no choice here was called with every contract</li>
    </ul>`;
}

/** Counted down from the top, so that the goal has one. */
function listTicks({ max }: CountAxis): number[] {
  const step = Math.ceil(max / MAX_TICKS);
  return Array.from({ length: Math.floor(max / step) + 1 }, (_, index) => max - index * step);
}
