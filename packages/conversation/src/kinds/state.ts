import type { StateFields } from '@hotato/schema';
import { decided, inconclusive, type Kind } from '../assertions/check.js';
import { phrased, show } from '../assertions/wording.js';
import { describeLookup, findRows, missingState, NO_ROW } from '../queries/rows.js';
import { describeMismatch, findValueMismatch, nameMismatch } from '../queries/values.js';

export const state: Kind<StateFields> = ({ resource, filters = {}, expect }) => {
  const lookup = { resource, filters };
  return {
    expected: phrased(describeLookup(lookup), expect ? `has ${show(expect)}` : 'exists'),
    lookup,
    run(call, surroundings) {
      const rows = findRows(call, lookup, surroundings);
      if (!rows) return missingState(call);
      if (!rows.after) return inconclusive(`The state has ${resource} only from before the call. Add its "after".`);
      if (!rows.after.row) return decided(false, rows.after.whyNot, { gist: NO_ROW });
      if (rows.after.unconfirmed && Object.keys(expect ?? {}).length === 0) return inconclusive(rows.after.unconfirmed);
      if (Object.keys({ ...expect, ...rows.after.row }).length === 0)
        return decided(false, 'The row has nothing in it.');
      const mismatch = findValueMismatch(expect ?? {}, rows.after.row);
      if (!mismatch) return decided(true, 'It does.');
      return decided(false, `Its ${describeMismatch(mismatch, 'row')}.`, {
        gist: `In ${resource}, ${nameMismatch(mismatch, 'the row')}.`,
      });
    },
  };
};
