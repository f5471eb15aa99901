import { clock } from '@hotato/base';
import { type Role, type Span, within } from '@hotato/core';
import { across, html, type Markup } from './markup.js';
import type { Scene } from './page.js';

const STEPS_SEC = [0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 14_400];
const COLUMNS = 2000;
const MAX_TICKS = 8;
/** A label nearer than this to an edge would be cut off. */
const EDGE = 0.035;

export const toShare = (time: number, { start, end }: Span): number => (time - start) / (end - start);

/** The `x` and `width` of the part of a span that lies in the window. */
export function renderExtent({ start, end }: Span, window: Span): Markup {
  const [from, to] = [Math.max(0, toShare(start, window)), Math.min(1, toShare(end, window))];
  return html`x="${across(from)}" width="${across(to - from)}"`;
}

/** The spans as one path, since a whole call has thousands. */
export function renderSpans(spans: readonly Span[], window: Span, top: number, height: number): Markup {
  const toX = (time: number): string => (COLUMNS * toShare(time, window)).toFixed(2);
  const bars = within(spans, window).map(({ start, end }) => `M${toX(start)} 0V1H${toX(end)}V0Z`);
  return html`<svg y="${top}" height="${height}" viewBox="0 0 ${COLUMNS} 1" preserveAspectRatio="none"><path d="${bars.join('')}"/></svg>`;
}

export const nameLane = ({ isMix }: Scene, role: Role): string => (isMix ? 'both' : role);

export function renderAxis(window: Span, top: number, bottom: number): Markup[] {
  const step = STEPS_SEC.find((each) => each * MAX_TICKS >= window.end - window.start) ?? 14_400;
  const first = Math.ceil(window.start / step);
  return Array.from({ length: Math.floor(window.end / step) - first + 1 }, (_, index) => {
    const time = (first + index) * step;
    const share = toShare(time, window);
    const x = across(share);
    const anchor = share < EDGE ? 'start' : share > 1 - EDGE ? 'end' : 'middle';
    return html`<line class="grid" x1="${x}" x2="${x}" y1="${top}" y2="${bottom + 4}"/>
      <text class="tick ${index % 2 === 1 && 'minor'}" x="${x}" y="${bottom + 17}" text-anchor="${anchor}">${clock(time, step < 1 ? 1 : 0)}</text>`;
  });
}
