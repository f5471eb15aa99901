import { VERSION } from '@hotato/base';
import { type Content, html, type Markup, trusted } from '@hotato/report/html';
import { readServedAsset, SCRIPT_FILE, STYLES } from './assets.js';
import { renderNameForm } from './reviewer.js';
import type { Sheet, View, Visit } from './view.js';

export interface PageFrame {
  readonly visit: Visit;
  readonly views: readonly View[];
  /** An error's page has none. */
  readonly view?: View;
}

const renderDocument = (title: string, head: Content, body: Content): Markup =>
  html`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,">
    <title>${title} · hotato</title>
    ${head}
    </head>
    ${body}
    </html>
  `;

const renderMain = ({ title, verdict, notes = [], body }: Sheet): Markup =>
  html`<main id="main">
    <header>
      <h1>${title}</h1>
      ${verdict && html`<p class="verdict ${verdict.tone}">${verdict.text}</p>`}
      ${notes.map((note) => html`<p class="note">${note}</p>`)}
    </header>
    ${body}
  </main>`;

export function renderLayout(sheet: Sheet, frame: PageFrame): Markup {
  const scripts = [SCRIPT_FILE, frame.view?.script ?? []].flat();
  return renderDocument(
    sheet.title,
    [
      STYLES.map((name) => html`<link rel="stylesheet" href="/assets/${name}">`),
      scripts.map((name) => html`<script defer src="/assets/${name}"></script>`),
    ],
    html`<body class="workspace">
      ${renderTopBar(frame)}
      ${renderMain(sheet)}
      <footer>hotato ${VERSION}. These pages hold callers' voices and words: share them as you would the recordings.</footer>
    </body>`,
  );
}

/** For someone who has not given the token. It names nothing of the workspace, and holds its styles, as assets need the token too. */
export const renderDoor = (sheet: Sheet, nonce: string | undefined): Markup =>
  renderDocument(
    sheet.title,
    html`<style nonce="${nonce}">${STYLES.map(readServedAsset).map(trusted)}</style>`,
    html`<body class="door">${renderMain(sheet)}</body>`,
  );

function renderTopBar({ visit, views, view }: PageFrame): Markup {
  const current = view?.under ?? view?.path;
  return html`<header class="top">
    <a class="skip" href="#main">Skip to the content</a>
    <div class="bar">
      <p class="kind"><b>hotato</b> ${visit.store.workspace} ${visit.isReadOnly && html`<span class="badge plain">Read-only</span>`}</p>
      <nav aria-label="Views">${views.map(
        ({ path, tab }) => tab && html`<a href="${path}"${path === current && html` aria-current="page"`}>${tab}</a>`,
      )}</nav>
      <details class="account">
        <summary>${(!visit.isReadOnly && visit.reviewer) || 'You'}</summary>
        <div class="panel">
          ${!visit.isReadOnly && renderNameForm(visit)}
          <form method="post" action="/sign-out"><button>Sign out</button></form>
        </div>
      </details>
    </div>
    ${visit.isDemo && html`<p class="demo"><b>This is a demo.</b> Its calls are synthesised, and every figure is measured from them. Nothing that you do here is kept.</p>`}
  </header>`;
}
