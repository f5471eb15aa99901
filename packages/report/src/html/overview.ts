import type { Span } from '@hotato/core';
import { laneNameOf, renderAxis, shareOf } from './axis.js';
import { anchorOf } from './card.js';
import { lanesOf } from './clips.js';
import { across, html, type Markup } from './markup.js';
import type { Card, Scene } from './page.js';

const COLUMNS = 2000;
const TOP = 26;
const LANE_HEIGHT = 22;

/** Who speaks in the whole call, with a link to each card. The cards follow, so the keyboard passes these links by. */
export function renderOverview(scene: Scene, cards: readonly Card[]): Markup {
  const call = { start: 0, end: scene.timeline.durationSec };
  const lanes = lanesOf(scene);
  const bottom = TOP + LANE_HEIGHT * lanes.length;
  const marks = cards.flatMap(({ moments: [moment] = [], badge, title }, index) => {
    if (!moment) return [];
    const x = across(shareOf(moment.span.start, call));
    return html`<a class="mark ${badge.tone}" href="#${anchorOf(index)}" tabindex="-1"><title>${title}</title>
      <line x1="${x}" x2="${x}" y1="20" y2="${bottom}"/><circle cx="${x}" cy="11" r="10"/>
      <text x="${x}" y="15" text-anchor="middle">${index + 1}</text></a>`;
  });
  return html`<section class="panel overview"><div class="stage">
    <svg height="${bottom + 20}" role="img" aria-label="Who speaks in the whole call, and where each incident is">
      ${renderAxis(call, TOP, bottom)}
      ${lanes.map((role, index) => {
        const y = TOP + index * LANE_HEIGHT;
        return html`<g class="${role}">
          <text class="lane" x="-8" y="${y + 15}" text-anchor="end">${laneNameOf(scene, role)}</text>
          <svg y="${y + 4}" height="${LANE_HEIGHT - 8}" viewBox="0 0 ${COLUMNS} 1" preserveAspectRatio="none"><path d="${barsOf(scene.timeline[role], call)}"/></svg>
        </g>`;
      })}
      ${marks.reverse()}
    </svg>
  </div></section>`;
}

function barsOf(spans: readonly Span[], call: Span): string {
  const columnOf = (time: number): string => (COLUMNS * shareOf(time, call)).toFixed(2);
  return spans.map(({ start, end }) => `M${columnOf(start)} 0V1H${columnOf(end)}V0Z`).join('');
}
