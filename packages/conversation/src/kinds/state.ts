import type { Row } from '@hotato/core';
import { finding, inconclusive, type Kind, missing } from '../assertions/check.js';
import { phrased, show } from '../assertions/wording.js';
import { describeLookup, findRows } from '../queries/rows.js';
import { describeMismatch, mismatchOf } from '../queries/values.js';

export interface StateFields {
  readonly resource: string;
  readonly filters?: Row;
  readonly expect?: Row;
}

export const state: Kind<StateFields> = ({ resource, filters = {}, expect }) => {
  const lookup = { resource, filters };
  return {
    expected: phrased(describeLookup(lookup), expect ? `has ${show(expect)}` : 'exists'),
    lookup,
    run(call, surroundings) {
      const rows = findRows(call, lookup, surroundings);
      if (!rows) return missing('state');
      if (!rows.after) return inconclusive(`The state has ${resource} only from before the call. Add its "after".`);
      if (!rows.after.row) return finding(false, rows.after.whyNot);
      if (rows.after.unconfirmed && Object.keys(expect ?? {}).length === 0) return inconclusive(rows.after.unconfirmed);
      const mismatch = mismatchOf(expect ?? {}, rows.after.row);
      return finding(!mismatch, mismatch ? `Its ${describeMismatch(mismatch, 'row')}.` : 'It does.');
    },
  };
};
