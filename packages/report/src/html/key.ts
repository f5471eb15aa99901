import type { MomentClip } from './clips.js';
import { html, type Markup } from './markup.js';
import type { DrawnMoment } from './page.js';

const box = (name: string): Markup => html`<rect class="${name}" width="16" height="16" rx="3"/>`;
const voice = (role: string): Markup =>
  html`<g class="${role}">${box('speech')}<path d="M2 6h2v4H2zM5.3 2h2v12h-2zM8.7 4h2v8h-2zM12 6.5h2v3h-2z"/></g>`;
const line = (name: string): Markup => html`<line class="${name}" x1="8" x2="8" y2="16"/>`;

/** What the colours of these moments mean. It names only those that are drawn. */
export function renderKey(
  moments: readonly DrawnMoment[],
  clips: readonly (MomentClip | string)[] = [],
): Markup | false {
  const hasParties = moments.some(({ scene }) => !scene.isMix);
  const entries: [isDrawn: boolean, sign: Markup, meaning: string][] = [
    [hasParties, voice('caller'), 'the caller speaks'],
    [hasParties, voice('agent'), 'the agent speaks'],
    [moments.some(({ scene }) => scene.isMix), voice('agent'), 'either party speaks, in a mono mix'],
    [moments.some(({ fault }) => fault), box('fault'), 'the agent is at fault'],
    [moments.some(({ flags }) => flags.some(({ isBound }) => isBound)), line('pole bound'), 'the bound'],
    [clips.some((clip) => typeof clip !== 'string' && clip.muted?.length), box('muted'), 'muted'],
  ];
  return (
    moments.length > 0 &&
    html`<ul class="legend key" aria-label="Key to the colours">${entries.map(
      ([isDrawn, sign, meaning]) => isDrawn && html`<li><svg aria-hidden="true">${sign}</svg>${meaning}</li>`,
    )}</ul>`
  );
}
