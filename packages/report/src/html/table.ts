import { across, type Content, html, type Markup } from './markup.js';
import type { Badge, Cell, Table } from './page.js';

const MAX_ROWS = 2000;

export const renderBadge = ({ text, tone }: Badge): Markup => html`<span class="badge ${tone}">${text}</span>`;

/** On a narrow screen the rows of a table with sentences in it are stacked, and each cell names its column. */
export function renderTable({ columns, rows, note }: Table): Markup {
  const shown = rows.slice(0, MAX_ROWS);
  const isWordy = shown.some((row) => row.some((cell) => typeof cell === 'string' && cell.length > 24));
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

function renderCell(cell: Cell): Content {
  if (typeof cell === 'string') return cell;
  if ('tone' in cell) return renderBadge(cell);
  return html`<svg class="share" aria-hidden="true"><rect class="track" width="100%" height="8" rx="4"/><rect width="${across(cell.share)}" height="8" rx="4"/></svg>${cell.text}`;
}
