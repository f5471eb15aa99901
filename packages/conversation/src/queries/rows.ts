import { HotatoError, isRecord } from '@hotato/base';
import type { Call, Row, Rows, Snapshots } from '@hotato/core';
import { inconclusive, type Lookup, missing, type Observation, type Surroundings } from '../assertions/check.js';
import { listed, phrased, show } from '../assertions/wording.js';
import { alikeAsText, describeMismatch, findValueMismatch, valueAt } from './values.js';

/** What one snapshot holds for a lookup: a row, or why there is none. */
type Found =
  { readonly row: Row; readonly unconfirmed?: string } | { readonly row?: undefined; readonly whyNot: string };

/** A snapshot that was not taken is undefined. */
export interface FoundRows {
  readonly before?: Found;
  readonly after?: Found;
}

export const NO_ROW = 'There is no such row.';

export const describeLookup = ({ resource, filters }: Lookup): string =>
  phrased(`a row of ${resource}`, Object.keys(filters).length > 0 && `with ${show(filters)}`);

export function missingState({ live }: Call): Observation {
  if (!live) return missing('state');
  return inconclusive(
    `There is no state. ${live.stateGap ?? 'Give the call an "evidence" function that returns one.'}`,
  );
}

export function findRows({ state }: Call, lookup: Lookup, { answerTo }: Surroundings): FoundRows | undefined {
  if (!state) return undefined;
  const isQuery = typeof state === 'function';
  if (!isQuery && !Object.hasOwn(state, lookup.resource)) {
    const others = Object.keys(state);
    const whyNot = phrased(`The state has no ${lookup.resource}.`, others.length > 0 && `It has ${listed(others)}.`);
    return { after: { whyNot } };
  }
  const { before, after } = splitSnapshots((isQuery ? answerTo(lookup) : state[lookup.resource]) ?? []);
  const search = (rows: Rows | null | undefined): Found | undefined =>
    rows === undefined ? undefined : firstMatch([rows ?? []].flat(), lookup, isQuery);
  return { before: search(before), after: search(after) };
}

function splitSnapshots(held: Snapshots): { before?: Rows | null; after?: Rows | null } {
  const entries = isRecord(held) ? Object.entries(held) : [];
  const isPair =
    entries.length > 0 &&
    entries.every(([key, rows]) => (key === 'before' || key === 'after') && typeof rows === 'object');
  return isPair ? (held as object) : { after: held as Rows };
}

/** The user's function has applied the filters already, and one row of it need not have the columns that they name. */
function firstMatch(rows: readonly Row[], lookup: Lookup, isFiltered: boolean): Found {
  const filtersFor = (row: Row): Row =>
    isFiltered
      ? Object.fromEntries(Object.entries(lookup.filters).filter(([key]) => valueAt(row, key) !== undefined))
      : lookup.filters;
  const row = rows.find((each) => !findValueMismatch(filtersFor(each), each));
  if (row) {
    const lacking = Object.keys(lookup.filters).filter((key) => valueAt(row, key) === undefined);
    if (lacking.length === 0) return { row };
    const unconfirmed = `The state function's answer has no ${listed(lacking)}, so it may be another row. Return that too.`;
    if (rows.length > 1) throw new HotatoError('usage_error', unconfirmed);
    return { row, unconfirmed };
  }
  const alike = rows.find((each) => !findValueMismatch(filtersFor(each), each, alikeAsText));
  const difference = alike && findValueMismatch(filtersFor(alike), alike);
  return {
    whyNot: phrased(
      NO_ROW,
      difference && `In one that differs only in type, ${describeMismatch(difference, 'the row')}.`,
    ),
  };
}
