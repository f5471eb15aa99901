import type { Span } from '@hotato/core';
import { toShare } from './axis.js';
import { across, html, type Markup } from './markup.js';
import type { Mark } from './page.js';

/** How many labels fit side by side at the least width of each layout. The style shows one of them. */
const CAPACITIES = { narrow: 10, wide: 24 };
const RADIUS = 11;
const HEIGHT = 40;
const TICK_HEIGHT = 4;

/**
 * A strip of links to go above a picture. Each stands as near to its time as its neighbours let it, with a line to that
 * time. `marks` are worst first, and those for which there is no room have only a tick in the picture.
 */
export function renderMarks(marks: readonly Mark[], window: Span, areTabStops = true): Markup | false {
  const layouts = Object.entries(CAPACITIES).map(([layout, capacity]) => {
    const shown = marks.slice(0, capacity).sort((a, b) => a.at - b.at);
    const shares = shown.map(({ at }) => toShare(at, window));
    const places = spreadApart(shares, 1 / (capacity - 1));
    return html`<svg class="${layout}" height="${HEIGHT}">${shown.map(({ at, tone, title, href, label }, index) => {
      const x = across(places[index] as number);
      return html`<a class="mark ${tone}" href="${href}" ${!areTabStops && html`tabindex="-1"`}><title>${title}</title>
        <line x1="${x}" x2="${across(toShare(at, window))}" y1="${2 * RADIUS}" y2="${HEIGHT}"/><circle cx="${x}" cy="${RADIUS}" r="${RADIUS}"/>
        <text x="${x}" y="${RADIUS + 4}" text-anchor="middle">${label}</text></a>`;
    })}</svg>`;
  });
  return marks.length > 0 && html`<div class="marks">${layouts}</div>`;
}

/** The worst is drawn last, and so on top. Only the worst few cross the picture, which many would hide. */
export const renderMarkLines = (marks: readonly Mark[], window: Span, bottom: number): Markup[] =>
  marks
    .map(({ at, tone }, index) => {
      const x = across(toShare(at, window));
      return html`<line class="mark ${tone}" x1="${x}" x2="${x}" y2="${index < CAPACITIES.narrow ? bottom : TICK_HEIGHT}"/>`;
    })
    .reverse();

/** Moves ascending shares until they are `gap` apart: halfway between pushing them all right, and all left. */
export function spreadApart(shares: readonly number[], gap: number): number[] {
  const mirror = (values: readonly number[]): number[] => values.map((value) => 1 - value).reverse();
  const pushRight = (values: readonly number[]): number[] => {
    let last = -gap;
    return values.map((value, index) => {
      last = Math.min(Math.max(value, last + gap), 1 - gap * (values.length - 1 - index));
      return last;
    });
  };
  const left = mirror(pushRight(mirror(shares)));
  return pushRight(shares).map((right, index) => (right + (left[index] as number)) / 2);
}
