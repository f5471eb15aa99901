type Cell = string | number | boolean | null | undefined;

/** Text that a spreadsheet would run as a formula gets an apostrophe before it. Numbers stay numbers. */
export function toCsv(rows: readonly (readonly Cell[])[]): string {
  const { stringify }: typeof import('csv-stringify/sync') = require('csv-stringify/sync');
  return stringify(rows as Cell[][], {
    escape_formulas: true,
    quoted_match: /\r/,
    cast: { boolean: String, number: (value) => ({ value: String(value), escape_formulas: false }) },
  });
}
