import { findClipWindow, type MomentClips } from './clips.js';
import { across, html, type Markup } from './markup.js';
import { renderMoment } from './moment.js';
import type { Card, Gauge, Snippet } from './page.js';
import { renderBadge, renderLink, renderTable } from './table.js';
import { type Playable, renderTranscript } from './transcript.js';

interface Place {
  readonly id: string;
  readonly clips: MomentClips;
  readonly isAlone: boolean;
}

export const toCardId = (index: number): string => `item-${index + 1}`;

const namePlayer = (cardId: string, index: number): string => `${cardId}-player-${index + 1}`;

/** Those that keep the transcript's time. A contract's clip has a clock of its own, and so no transcript. */
export function listPlayers({ moments = [] }: Card, id: string, clips: MomentClips): Playable[] {
  return moments.flatMap((moment, index) =>
    moment.scene.transcript && typeof clips.get(moment) === 'object'
      ? { id: namePlayer(id, index), window: findClipWindow(moment) }
      : [],
  );
}

/** A pass among others is folded. */
export function renderCard(card: Card, { id, clips, isAlone }: Place): Markup {
  const { badge, title, subtitle, change, sentences, meters, moments = [], sketch, table, transcript, advice } = card;
  const { snippets = [], remarks = [], isOpen, link, footnote } = card;
  const [first, ...others] = moments.map((moment, at) =>
    renderMoment(moment, clips.get(moment) ?? '', namePlayer(id, at)),
  );
  return html`<details class="card" id="${id}" ${(isAlone || isOpen || badge.tone !== 'good') && 'open'}>
    <summary>
      ${renderBadge(badge)}<h3>${title}</h3>${change && renderBadge(change)}
      ${subtitle && html`<span class="subtitle">${subtitle}</span>`}
    </summary>
    <div class="body">
      ${[...sentences, ...remarks].map((sentence, at) => html`<p class="${at > 0 && 'note'}">${sentence}</p>`)}
      ${link && html`<p class="note">${renderLink(link)}</p>`}
      ${meters.map(renderMeter)}
      ${table && renderTable(table)}
      ${first ?? (sketch && html`<pre class="sketch" tabindex="0">${sketch}</pre>`)}
      ${others}
      ${advice && html`<p class="advice">${advice}</p>`}
      ${transcript && html`<details class="more" ${!first && 'open'}><summary>Transcript</summary>${renderTranscript(transcript, listPlayers(card, id, clips))}</details>`}
      ${
        snippets.length > 0 &&
        html`<details class="more" ${isAlone && 'open'}><summary>Keep it as a test</summary>${snippets.map(renderSnippet)}</details>`
      }
      ${footnote && html`<p class="note">${footnote}</p>`}
    </div>
  </details>`;
}

export function renderMeter({ name, valueSec, boundSec, value, bound, isOutOfBound, change }: Gauge): Markup {
  return html`<div class="meter ${isOutOfBound ? 'bad' : 'good'}">
    <span>${name} <b>${value}</b></span>
    ${boundSec !== null && renderBar(valueSec, boundSec)}
    <span class="note">Bound: ${bound}${change && ` · Change: ${change}`}</span>
  </div>`;
}

/** What never happened fills the bar. */
function renderBar(valueSec: number | null, boundSec: number): Markup {
  const fullSec = (valueSec === null ? 3 * boundSec : 1.25 * Math.max(valueSec, boundSec)) || 1;
  const x = across(boundSec / fullSec);
  return html`<svg aria-hidden="true">
    <rect class="track" y="4" width="100%" height="8" rx="4"/>
    <rect y="4" width="${across((valueSec ?? fullSec) / fullSec)}" height="8" rx="4"/>
    <line x1="${x}" x2="${x}" y2="16"/>
  </svg>`;
}

export function renderSnippet({ title, code }: Snippet): Markup {
  return html`<div class="snippet">
    <p><span>${title}</span><button type="button" class="copy" aria-live="polite">Copy</button></p>
    <pre><code>${code}</code></pre>
  </div>`;
}
