import { nameLane, renderAxis, renderSpans } from './axis.js';
import { toCardId } from './card.js';
import { listLanes, type MomentClip } from './clips.js';
import { renderMarkLines, renderMarks } from './marks.js';
import { html, type Markup } from './markup.js';
import { renderMoment } from './moment.js';
import type { Card, Mark, Scene } from './page.js';

const LANE_HEIGHT = 22;

const listMarks = (cards: readonly Card[]): Mark[] =>
  cards.flatMap(({ moments: [moment] = [], badge: { tone }, title }, index): Mark[] =>
    moment ? [{ at: moment.span.start, tone, title, href: `#${toCardId(index)}`, label: String(index + 1) }] : [],
  );

/** The same as `renderOverview` for a call that can be played whole, with its transcript. */
export function renderWholeCall(scene: Scene, cards: readonly Card[], clip: MomentClip): Markup {
  const call = { start: 0, end: scene.timeline.durationSec };
  const moment = { scene, span: call, window: call, flags: [], marks: listMarks(cards) };
  return html`<section class="panel">${renderMoment(moment, clip)}</section>`;
}

/** Who speaks in the whole call, with links to its cards. The cards follow, so the keyboard passes these links by. */
export function renderOverview(scene: Scene, cards: readonly Card[]): Markup {
  const call = { start: 0, end: scene.timeline.durationSec };
  const lanes = listLanes(scene);
  const bottom = LANE_HEIGHT * lanes.length;
  const marks = listMarks(cards);
  return html`<section class="panel overview">
    ${renderMarks(marks, call, false)}
    <div class="stage"><svg height="${bottom + 20}" role="img" aria-label="Who speaks in the whole call, and where each incident is">
      ${renderAxis(call, 0, bottom)}
      ${lanes.map((role, index) => {
        const y = index * LANE_HEIGHT;
        return html`<g class="${role}">
          <text class="lane" x="-8" y="${y + 15}" text-anchor="end">${nameLane(scene, role)}</text>
          ${renderSpans(scene.timeline[role], call, y + 4, LANE_HEIGHT - 8)}
        </g>`;
      })}
      ${renderMarkLines(marks, call, bottom)}
    </svg></div>
  </section>`;
}
