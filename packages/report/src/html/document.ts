import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packageFile, VERSION } from '@hotato/base';
import { listPlayers, renderCard, renderSnippet, toCardId } from './card.js';
import { renderCharts } from './charts/index.js';
import { BUDGETS, cutClips, findUncut } from './clips.js';
import { renderKey } from './key.js';
import { listCellCards, renderMap } from './map.js';
import { html, type Markup, trusted } from './markup.js';
import { renderOverview, renderWholeCall } from './overview.js';
import type { Card, NextStep, Page, Table } from './page.js';
import { renderFigures, renderLink, renderSection } from './table.js';
import { renderTranscript } from './transcript.js';

/** By this a later run knows a file for one of these pages. */
export const SIGNATURE = '<meta name="generator" content="hotato ';
const MAX_CARDS = 100;

/** The style sheet and the script of every page, as they were built. */
const readAsset = (name: 'style.css' | 'player.js'): string =>
  readFileSync(packageFile('dist', 'lib', 'report', name), 'utf8');

/** `allowed` names it in a policy. */
function loadAsset(name: Parameters<typeof readAsset>[0]): { source: Markup; allowed: string } {
  const source = readAsset(name);
  return { source: trusted(source), allowed: `'sha256-${createHash('sha256').update(source).digest('base64')}'` };
}

/** Kept, since a scan writes a page for each call. */
let assets: Record<'style' | 'script', ReturnType<typeof loadAsset>> | undefined;

/** The same page gives the same bytes. Its policy lets the browser run its own script and style, and fetch only recordings. */
export function renderHtml(page: Page): Buffer {
  const { kind, subject, verdict, notes, figures, overview, map, charts, summaries, cardsTitle, tables, transcript } =
    page;
  assets ??= { style: loadAsset('style.css'), script: loadAsset('player.js') };
  const { style, script } = assets;
  const cards = page.cards.slice(0, MAX_CARDS);
  const moments = [...cards, ...(map ? listCellCards(map) : [])].flatMap((card) => card.moments ?? []);
  const clips = cutClips(moments, page.audio ?? (map ? BUDGETS.long : BUDGETS.usual));
  const whole = overview && findUncut(overview);
  const heard = [...clips.values(), whole].filter((clip) => typeof clip === 'object');
  const hasAudio = heard.some(({ isUncut }) => !isUncut);
  const media = heard.some(({ isUncut }) => isUncut) ? "data: file: 'self'" : 'data:';
  const policy = `default-src 'none'; media-src ${media}; img-src data:; style-src ${style.allowed}; script-src ${script.allowed}; base-uri 'none'; form-action 'none'`;
  const players = cards.flatMap((card, index) => listPlayers(card, toCardId(index), clips));
  const key = renderKey(moments, [...clips.values()]);
  const rest = tabulateRest(page.cards.slice(MAX_CARDS));
  return html`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    ${trusted(SIGNATURE)}${VERSION}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <link rel="icon" href="data:,">
    <title>${verdict.text} · ${subject} · hotato</title>
    <style>${style.source}</style>
    </head>
    <body>
    <header>
      <p class="kind"><b>hotato</b> ${kind}${page.parent && html` · ${renderLink(page.parent)}`}</p>
      <h1>${subject}</h1>
      <p class="verdict ${verdict.tone}">${verdict.text}</p>
      ${notes.map((note) => html`<p class="note">${note}</p>`)}
    </header>
    <main>
      ${renderFigures(figures)}
      ${overview && (whole ? renderWholeCall(overview, cards, whole) : renderOverview(overview, cards))}
      ${map && renderMap(map, clips, key)}
      ${charts && renderCharts(charts)}
      ${summaries.map(renderSection)}
      ${page.nextStep && renderNextStep(page.nextStep)}
      ${
        cards.length > 0 &&
        html`<section><h2>${cardsTitle}</h2>
          ${!map && key}
          ${cards.map((card, index) => renderCard(card, { id: toCardId(index), clips, isAlone: cards.length === 1 }))}
        </section>`
      }
      ${[rest, ...tables].map(renderSection)}
      ${transcript && !whole && html`<section><h2>Transcript</h2><div class="panel">${renderTranscript(transcript, players)}</div></section>`}
    </main>
    <footer>Made by hotato ${VERSION}.${hasAudio && ' This file holds audio from the call: share it as you would the recording.'}</footer>
    <script>${script.source}</script>
    </body>
    </html>
  `.toBuffer();
}

const renderNextStep = ({ title, text, snippet }: NextStep): Markup =>
  html`<section><h2>${title}</h2><div class="panel"><p>${text}</p>${renderSnippet(snippet)}</div></section>`;

function tabulateRest(cards: readonly Card[]): Table {
  return {
    title: `The other ${cards.length}`,
    columns: ['Status', 'What', 'Detail'],
    rows: cards.map(({ badge, title, sentences }) => [badge, title, sentences.join(' ')]),
    isFolded: true,
  };
}
