import type { StateChangeFields } from '@hotato/schema';
import { decided, inconclusive, type Kind } from '../assertions/check.js';
import { phrased, show } from '../assertions/wording.js';
import { describeLookup, findRows, missingState, NO_ROW } from '../queries/rows.js';
import { findValueMismatch, valueAt } from '../queries/values.js';

export const stateChange: Kind<StateChangeFields> = ({ resource, filters = {}, field, from, to, changed }) => {
  const lookup = { resource, filters };
  const fits = (wanted: unknown, value: unknown): boolean =>
    wanted === undefined || !findValueMismatch(wanted, value ?? null);
  return {
    expected: phrased(
      `${field} in ${describeLookup(lookup)}`,
      changed === false ? 'stays the same' : 'goes',
      from !== undefined && `from ${show(from, field)}`,
      to !== undefined ? `to ${show(to, field)}` : changed && 'to another value',
    ),
    lookup,
    run(call, surroundings) {
      const rows = findRows(call, lookup, surroundings);
      if (!rows) return missingState(call);
      const { before, after } = rows;
      if (!before || !after)
        return inconclusive(`The state has no "${before ? 'after' : 'before'}" snapshot of ${resource}. Supply both.`);
      if (!after.row) {
        const seen = `${after.whyNot} That is after the call.`;
        return before.row || to !== undefined
          ? decided(false, seen, { gist: NO_ROW })
          : inconclusive(`${seen} Check the filters.`, { gist: NO_ROW });
      }
      const [was, is] = [valueAt(before.row, field), valueAt(after.row, field)];
      if (!before.row) {
        return fits(to, is)
          ? inconclusive('There was no such row before the call. To check a new row, use the kind "state".')
          : decided(false, `It is ${show(is, field)}, in a new row.`, {
              gist: `${field} has another value, in a new row.`,
            });
      }
      const isSame = fits(was ?? null, is) && fits(is ?? null, was);
      const passed = fits(from, was) && fits(to, is) && changed !== isSame;
      if (passed && is === undefined && to === undefined)
        return inconclusive(`After the call, the row has no ${field}. Check its name.`);
      return decided(
        passed,
        isSame ? `It stayed ${show(is, field)}.` : `It went from ${show(was, field)} to ${show(is, field)}.`,
        {
          gist: isSame
            ? `${field} did not change.`
            : `${field} changed${passed || changed === false ? '' : ', but not as expected'}.`,
        },
      );
    },
  };
};
