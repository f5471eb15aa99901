import { seconds } from '@hotato/base';
import { html, type Markup } from './markup.js';
import type { Line } from './page.js';

const MAX_LINES = 2000;
const MAX_CHARACTERS = 4000;

export function renderTranscript(lines: readonly Line[]): Markup {
  const said = lines.filter(({ text }) => text !== '');
  if (said.length === 0) return html`<p class="note">The transcript has no words.</p>`;
  return html`<ol class="transcript">${said.slice(0, MAX_LINES).map(renderLine)}</ol>
    ${said.length > MAX_LINES && html`<p class="note">And ${said.length - MAX_LINES} more segments.</p>`}`;
}

function renderLine({ speaker, role, text, start, end, faults = [] }: Line): Markup {
  const party = role === 'caller' || role === 'agent' ? role : undefined;
  return html`<li class="${faults.length > 0 && 'faulty'}" data-start="${start}" data-end="${end}">
    <span class="time">${start !== undefined && seconds(start)}</span>
    <b class="${party}">${party ?? speaker}</b>
    <span dir="auto">${text.slice(0, MAX_CHARACTERS)}${text.length > MAX_CHARACTERS && '…'}
    ${faults.map((id) => html`<span class="badge bad">${id}</span> `)}</span>
  </li>`;
}
