import { seconds } from '@hotato/base';
import { CAUSES } from '@hotato/conversation';
import { html, type Markup } from './markup.js';
import type { Line } from './page.js';

const MAX_LINES = 2000;
const MAX_CHARACTERS = 4000;

export function renderTranscript(lines: readonly Line[]): Markup {
  const said = lines.filter(({ text, passages, isRecognised }) => text !== '' || passages || isRecognised);
  if (said.length === 0) return html`<p class="note">The transcript has no words.</p>`;
  return html`<ol class="transcript">${said.slice(0, MAX_LINES).map(renderLine)}</ol>
    ${said.length > MAX_LINES && html`<p class="note">And ${said.length - MAX_LINES} more segments.</p>`}`;
}

function renderLine(line: Line): Markup {
  const { speaker, role, start, end, isRecognised, faults = [] } = line;
  const party = role === 'caller' || role === 'agent' ? role : undefined;
  return html`<li class="${faults.length > 0 && 'faulty'}" data-start="${start}" data-end="${end}">
    <span class="time">${start !== undefined && seconds(start)}</span>
    <b class="${party}">${party ?? speaker}</b>
    <span dir="auto">${renderWords(line)}
    ${isRecognised && html`<small class="aside">recognised</small>`}
    ${faults.map((id) => html`<span class="badge bad">${id}</span> `)}</span>
  </li>`;
}

const shorten = (text: string): string => (text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}…` : text);

function renderWords({ text, passages }: Line): Markup {
  if (!passages) return html`${text === '' ? html`<i class="aside">no words</i>` : shorten(text)}`;
  return html`${passages.map(({ text: words, heard, cause = 'short' }) => {
    if (heard === 'yes') return html`${shorten(words)}`;
    const shown = shorten(words.trim());
    return heard === 'no'
      ? html`<del>${shown}</del> <small class="aside">not heard: ${CAUSES[cause]}</small> `
      : html`<span class="unsure">${shown}</span> <small class="aside">in doubt: ${CAUSES[cause]}</small> `;
  })}`;
}
