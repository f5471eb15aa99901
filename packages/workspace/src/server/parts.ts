import { hotatoCommand } from '@hotato/base/project';
import { type Content, html, type Markup } from '@hotato/report/html';
import type { Store } from '../store/index.js';
import type { Visit } from './view.js';

/** Parameters to set in the address. An undefined one is taken out. */
type QueryChanges = Readonly<Record<string, string | number | undefined>>;

/** The address of this page, with `changes` to its query. */
export function linkTo({ path, query }: Pick<Visit, 'path' | 'query'>, changes: QueryChanges = {}): string {
  const entries = Object.entries({ ...query, ...changes }).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(entries.map(([name, value]) => [name, String(value)])).toString();
  return search ? `${path}?${search}` : path;
}

type Choice = string | { readonly value: string; readonly text: string };

interface Field {
  readonly name: string;
  readonly label: string;
  /** What is in force when the address does not say. */
  readonly value?: string;
}

export type Filter =
  | (Field & {
      readonly choices: readonly Choice[];
      /** The text of a first choice that filters nothing, such as "All". */
      readonly any?: string;
    })
  | (Field & { readonly type: 'date' | 'search' | 'hidden' });

/** Sending it drops the rest of the query, so a new filter starts at the first page. */
export function renderFilters(visit: Visit, filters: readonly Filter[]): Markup {
  const isFiltered = filters.some(({ name }) => visit.query[name] !== undefined);
  return html`<form class="filters" action="${visit.path}" aria-label="Filters">
    ${filters.map((filter) => {
      const control = renderControl(filter, visit.query[filter.name] ?? filter.value);
      return 'type' in filter && filter.type === 'hidden'
        ? control
        : html`<label><span>${filter.label}</span>${control}</label>`;
    })}
    <button>Apply</button>
    ${isFiltered && html`<a href="${visit.path}">Reset</a>`}
  </form>`;
}

function renderControl(filter: Filter, value = ''): Markup {
  if ('type' in filter) return html`<input type="${filter.type}" name="${filter.name}" value="${value}">`;
  const choices = filter.choices.map((each) => (typeof each === 'string' ? { value: each, text: each } : each));
  if (filter.any) choices.unshift({ value: '', text: filter.any });
  if (value && !choices.some((each) => each.value === value)) choices.push({ value, text: value });
  return html`<select name="${filter.name}">${choices.map(
    (each) => html`<option value="${each.value}"${each.value === value && ' selected'}>${each.text}</option>`,
  )}</select>`;
}

interface Paging {
  readonly previous?: QueryChanges | false | null;
  /** For a list that can only go on, or back to its start. */
  readonly first?: QueryChanges | false | null;
  readonly next?: QueryChanges | false | null;
  readonly summary?: string;
}

export function renderPager(visit: Visit, { first, previous, next, summary }: Paging): Content {
  return (
    Boolean(first || previous || next || summary) &&
    html`<nav class="pager" aria-label="Pages">
      <span class="note">${summary}</span>
      ${first && html`<a href="${linkTo(visit, first)}">First page</a>`}
      ${previous && html`<a rel="prev" href="${linkTo(visit, previous)}">Previous page</a>`}
      ${next && html`<a rel="next" href="${linkTo(visit, next)}">Next page</a>`}
    </nav>`
  );
}

interface Emptiness {
  readonly title: string;
  readonly text: string;
  /** What would fill the view. */
  readonly command?: string;
}

export const renderEmpty = ({ title, text, command }: Emptiness): Markup =>
  html`<section class="panel empty">
    <h2>${title}</h2>
    <p>${text}</p>
    ${command && html`<pre><code>${command}</code></pre>`}
  </section>`;

/** The commands that an empty view offers. */
export const toIngestCommand = ({ flags }: Store): string =>
  hotatoCommand(`fleet ingest --agent my-agent calls${flags}`);
export const toRecordCommand = ({ flags }: Store): string =>
  hotatoCommand(`contract verify contracts --live --release v1${flags}`);
