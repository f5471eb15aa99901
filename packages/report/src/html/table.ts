import { across, type Content, html, Markup } from './markup.js';
import type { Badge, Figure, Link, Table, TableCell } from './page.js';

const MAX_ROWS = 2000;

/** A table with no heading, whose cells may be markup too. */
export interface BareTable extends Pick<Table, 'columns' | 'note'> {
  readonly title?: string;
  /** By default, whether it has a long text, or more columns than a phone holds. */
  readonly isWordy?: boolean;
  readonly rows: readonly (readonly (TableCell | Markup)[])[];
}

export const renderLink = ({ text, href }: Link): Markup => html`<a href="${href}">${text}</a>`;

export const renderBadge = ({ text, tone }: Badge): Markup => html`<span class="badge ${tone}">${text}</span>`;

/** On a narrow screen the rows of a table with sentences in it are stacked, and each cell names its column. */
export function renderTable({ columns, rows, note, ...grid }: BareTable): Markup {
  const shown = rows.slice(0, MAX_ROWS);
  const isWordy =
    grid.isWordy ??
    (columns.length > 6 ||
      shown.some((row) =>
        row.some((cell) => (typeof cell === 'string' ? cell : 'href' in cell ? cell.text : '').length > 24),
      ));
  return html`${note && html`<p>${note}</p>`}
    ${
      rows.length > 0 &&
      html`<table class="${isWordy && 'wordy'}">
        <thead><tr>${columns.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
        <tbody>${shown.map(
          (row) =>
            html`<tr>${row.map((cell, at) => html`<td data-column="${columns[at]}">${renderCell(cell)}</td>`)}</tr>`,
        )}</tbody>
      </table>`
    }
    ${rows.length > MAX_ROWS && html`<p class="note">And ${rows.length - MAX_ROWS} more. The JSON output has them all.</p>`}`;
}

function renderCell(cell: TableCell | Markup): Content {
  if (typeof cell === 'string' || cell instanceof Markup) return cell;
  if ('href' in cell) return renderLink(cell);
  if ('tone' in cell) return renderBadge(cell);
  return html`${renderShare(cell.share)}${cell.text}`;
}

/** A bar that is filled to a share from 0 to 1. */
export const renderShare = (share: number): Markup =>
  html`<svg class="share" aria-hidden="true"><rect class="track" width="100%" height="8" rx="4"/><rect width="${across(share)}" height="8" rx="4"/></svg>`;

export const renderFigures = (figures: readonly Figure[]): Markup | false =>
  figures.length > 0 && html`<dl class="figures">${figures.map(renderFigure)}</dl>`;

function renderFigure({ name, value, note, tone = 'plain', href }: Figure): Markup {
  return html`<div class="${tone}"><dt>${name}</dt><dd class="value">${renderCell(href ? { text: value, href } : value)}</dd>${note && html`<dd>${note}</dd>`}</div>`;
}

/** Nothing, for a table with neither rows nor a note. */
export function renderSection(table: BareTable & Pick<Table, 'title' | 'isFolded'>): Markup | false {
  if (table.rows.length === 0 && !table.note) return false;
  const heading = html`<h2>${table.title}</h2>`;
  const body = html`<div class="panel">${renderTable(table)}</div>`;
  return table.isFolded
    ? html`<section><details><summary>${heading}</summary>${body}</details></section>`
    : html`<section>${heading}${body}</section>`;
}
