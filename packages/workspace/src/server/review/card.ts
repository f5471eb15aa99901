import { clock, rounded } from '@hotato/base';
import { nameKind } from '@hotato/core';
import {
  findClipWindow,
  html,
  type Markup,
  renderBadge,
  renderKey,
  renderMeter,
  renderMoment,
  renderSnippet,
  toIncidentCard,
  toIncidentMoment,
} from '@hotato/report/html';
import type { ReviewMoment } from '../../review/index.js';
import { linkClip, requireCall } from '../call/clip.js';
import { describeCall } from '../call/facts.js';
import type { Visit } from '../view.js';
import { linkToCall, linkToMoment } from './wire.js';

/** All that is known of a moment before anyone reviews it. */
export async function drawCard({ store }: Visit, { id, callId, incident }: ReviewMoment): Promise<Markup> {
  const call = await requireCall(store, callId);
  const { row, scene } = call;
  const { badge, subtitle, meters, advice } = toIncidentCard(incident, 1, { scene, stack: row.stack });
  const moment = toIncidentMoment(scene, incident);
  const window = findClipWindow(moment);
  const clip = linkClip(call, window);
  return html`<article data-moment="${id}">
    <header>
      ${renderBadge(badge)}
      <h2 tabindex="-1" aria-describedby="detail">${nameKind(incident)} at ${clock(incident.span.start)}</h2>
      <p class="subtitle"><a class="whole-call" href="${linkToCall(row.id)}?at=${rounded(window.start)}">${row.name}</a> · ${describeCall(row)}${subtitle && ` · ${subtitle}`}</p>
    </header>
    <p id="detail">${incident.detail}</p>
    ${renderMoment(moment, clip)}
    ${renderKey([moment], [clip])}
    ${meters.map(renderMeter)}
    ${advice && html`<details class="more"><summary>What to change</summary><p class="advice">${advice}</p></details>`}
    <details class="more share-link"><summary>Share it</summary>
      ${renderSnippet({ title: 'Its link, which holds no token', language: 'sh', code: linkToMoment(id) })}
    </details>
  </article>`;
}
