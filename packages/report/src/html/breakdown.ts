import { clock, seconds } from '@hotato/base';
import { type Breakdown, type Span, STAGE_NAMES, STAGES } from '@hotato/core';
import { renderExtent } from './axis.js';
import { html, type Markup } from './markup.js';

export const TRACE_LANE_HEIGHT = 26;

/** A lane below the speech, with each stage where it held the answer up. */
export function renderTraceLane({ stretches }: Breakdown, window: Span, top: number): Markup {
  return html`<g>
    <text class="lane" x="-8" y="${top + TRACE_LANE_HEIGHT / 2 + 4}" text-anchor="end">trace</text>
    ${stretches
      .filter(({ start, end }) => start < window.end && end > window.start)
      .map(
        ({ stage, ...span }) =>
          html`<rect class="part ${stage}" ${renderExtent(span, window)} y="${top + 4}" height="${TRACE_LANE_HEIGHT - 8}"><title>${STAGE_NAMES[stage]}, ${clock(span.start)} to ${clock(span.end)}</title></rect>`,
      )}
  </g>`;
}

export function renderParts({ stages, otherSec, cause }: Breakdown): Markup {
  const parts = STAGES.filter((stage) => stages[stage] > 0).map(
    (stage) =>
      html`<li class="${stage} ${stage === cause && 'cause'}">${STAGE_NAMES[stage]} ${seconds(stages[stage])}</li>`,
  );
  return html`<ul class="parts" aria-label="Where the time went">
    ${parts}${otherSec > 0 && html`<li>the rest ${seconds(otherSec)}</li>`}
  </ul>`;
}
