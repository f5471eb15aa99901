import type { Status } from '@hotato/base';
import { renderCard } from './card.js';
import type { MomentClips } from './clips.js';
import { type Content, html, type Markup } from './markup.js';
import type { Card, Tone } from './page.js';

/** Rows against columns, with a few cells at each crossing. All its text is plain, and may be anyone's. */
export interface CellMap {
  readonly title: string;
  readonly note: string;
  /** The first is the heading of the rows. */
  readonly columns: readonly string[];
  readonly rows: readonly MapRow[];
}

interface MapRow {
  readonly title: string;
  readonly notes: readonly string[];
  /** One for each column after the first. */
  readonly crossings: readonly (readonly MapCell[])[];
}

interface MapCell {
  readonly name: string;
  readonly state: Status | 'untried' | 'absent';
  /** What is shown and played when it is chosen. */
  readonly card?: Card;
}

/** Worst first. Each has a sign, so that colour is never all that tells them apart. */
const STATES: Readonly<Record<MapCell['state'], { sign: string; text: string; tone: Tone }>> = {
  fail: { sign: '✕', text: 'failed', tone: 'bad' },
  inconclusive: { sign: '?', text: 'no verdict', tone: 'doubt' },
  pass: { sign: '✓', text: 'passed', tone: 'good' },
  untried: { sign: '○', text: 'not tried', tone: 'plain' },
  absent: { sign: '–', text: 'does not apply', tone: 'plain' },
};
const WORST_FIRST = Object.keys(STATES) as MapCell['state'][];

/** Worst first, which is the order in which they get audio. */
export function listCellCards({ rows }: CellMap): Card[] {
  const cells = rows.flatMap(({ crossings }) => crossings.flat());
  return WORST_FIRST.flatMap((state) => cells.flatMap((cell) => (cell.state === state && cell.card) || []));
}

export function renderMap({ title, note, columns, rows }: CellMap, clips: MomentClips, key: Content): Markup {
  const legend = WORST_FIRST.map((state) => {
    const { sign, text, tone } = STATES[state];
    return html`<li class="cell ${state} ${tone}"><b>${sign}</b>${text}</li>`;
  });
  return html`<section class="map"><h2>${title}</h2><div class="panel">
    <p class="note">${note} <span class="hint" hidden>The arrow keys move between cells, and Space plays and pauses.</span></p>
    <ul class="legend" aria-hidden="true">${legend}</ul>
    <table>
      <thead><tr>${columns.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
      <tbody>${rows.map((row, index) => renderRow(row, `cell-${index + 1}`, columns, clips))}</tbody>
    </table>
    ${key}
  </div></section>`;
}

/** The cards of a row lie hidden just below it, so that the chosen one opens in sight at any width. */
function renderRow(
  { title, notes, crossings }: MapRow,
  stem: string,
  columns: readonly string[],
  clips: MomentClips,
): Markup {
  const cells = crossings.flat();
  const toId = (cell: MapCell): string => `${stem}-${cells.indexOf(cell) + 1}`;
  const renderCrossing = (own: readonly MapCell[], at: number): Markup => {
    const column = columns[at + 1];
    if (own.every(({ state }) => state === 'absent'))
      return html`<td class="blank"><span class="cell plain" role="img" aria-label="${STATES.absent.text}">${STATES.absent.sign}</span></td>`;
    return html`<td data-column="${column}"><div class="cells">
      ${own.map((cell) => renderCell(cell, `${title}, ${column}`, toId(cell)))}
    </div></td>`;
  };
  return html`<tr class="turn">
      <th scope="row">${title}${notes.map((text) => html`<span class="note" dir="auto">${text}</span>`)}</th>
      ${crossings.map(renderCrossing)}
    </tr>
    <tr class="heard"><td colspan="${columns.length}">
      ${cells.map((cell) => cell.card && renderCard(cell.card, { id: toId(cell), clips, isAlone: true }))}
    </td></tr>`;
}

function renderCell({ name, state, card }: MapCell, place: string, id: string): Markup {
  const { sign, text, tone } = STATES[state];
  const attributes = html`class="cell ${state} ${tone}" title="${text}" aria-label="${place}, ${name}: ${text}"`;
  return card
    ? html`<a ${attributes} href="#${id}"><b>${sign}</b>${name}</a>`
    : html`<span ${attributes} role="img"><b>${sign}</b>${name}</span>`;
}
