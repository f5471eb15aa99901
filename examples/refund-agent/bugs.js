const BUGS = ['stale-number', 'double-refund', 'no-refund', 'deaf', 'slow-tool'];

/** The bug that this run of the agent has, if any. The README says what each one does. */
export const BUG = process.env.BUG || undefined;

if (BUG && !BUGS.includes(BUG)) throw new Error(`There is no bug "${BUG}". Use one of: ${BUGS.join(', ')}.`);
