import { clock } from '@hotato/base';
import { CAUSES } from '@hotato/conversation';
import type { Span } from '@hotato/core';
import { html, type Markup } from './markup.js';
import type { TranscriptLine } from './page.js';

const MAX_LINES = 2000;
const MAX_UNSCROLLED = 12;
const MAX_CHARACTERS = 4000;

/** A player in the page, and the part of the call that it holds. */
export interface Playable {
  readonly id: string;
  readonly window: Span;
}

/** A time that plays the call from there. With scripts blocked, it leads to the player. */
export const renderSeek = (timeSec: number, playerId = 'player', isTabStop = true): Markup =>
  html`<a class="seek" href="#${playerId}" data-seek="${timeSec}" aria-label="Play from ${clock(timeSec)}" ${!isTabStop && html`tabindex="-1"`}>${clock(timeSec)}</a>`;

/** A line plays in the one of `players` that holds its start, or else any of it. The list is one stop of the Tab key. */
export function renderTranscript(lines: readonly TranscriptLine[], players: readonly Playable[] = []): Markup {
  const said = lines.filter(({ text, passages, isRecognised }) => text !== '' || passages || isRecognised);
  if (said.length === 0) return html`<p class="note">The transcript has no words.</p>`;
  const findPlayer = ({ start = Infinity, end = start }: TranscriptLine): Playable | undefined =>
    players.find(({ window }) => start >= window.start && start < window.end) ??
    players.find(({ window }) => start < window.end && end > window.start);
  const first = said.find(findPlayer);
  // One that is all played by one player scrolls beneath it, so that both stay in sight.
  const isScrolled = said.length > MAX_UNSCROLLED && players.length === 1 && said.every(findPlayer);
  return html`<ol class="transcript ${isScrolled && 'long'}">${said.slice(0, MAX_LINES).map((line) => renderLine(line, findPlayer(line), line === first))}</ol>
    ${said.length > MAX_LINES && html`<p class="note">And ${said.length - MAX_LINES} more segments.</p>`}`;
}

function renderLine(line: TranscriptLine, player: Playable | undefined, isTabStop: boolean): Markup {
  const { speaker, role, start, end, isRecognised, faults = [] } = line;
  const party = role === 'caller' || role === 'agent' ? role : undefined;
  return html`<li class="${faults.length > 0 && 'faulty'}" data-start="${start}" data-end="${end}">
    <span class="time">${start !== undefined && (player ? renderSeek(start, player.id, isTabStop) : clock(start))}</span>
    <b class="${party}">${party ?? speaker}</b>
    <span dir="auto">${renderWords(line)}
    ${isRecognised && html`<small class="aside">recognised</small>`}
    ${faults.map((id) => html`<span class="badge bad">${id}</span> `)}</span>
  </li>`;
}

const shorten = (text: string): string => (text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}…` : text);

function renderWords({ text, passages }: TranscriptLine): Markup {
  if (!passages) return html`${text === '' ? html`<i class="aside">no words</i>` : shorten(text)}`;
  return html`${passages.map(({ text: words, heard, cause = 'short' }) => {
    if (heard === 'yes') return html`${shorten(words)}`;
    const shown = shorten(words.trim());
    return heard === 'no'
      ? html`<del>${shown}</del> <small class="aside">not heard: ${CAUSES[cause]}</small> `
      : html`<span class="unsure">${shown}</span> <small class="aside">in doubt: ${CAUSES[cause]}</small> `;
  })}`;
}
