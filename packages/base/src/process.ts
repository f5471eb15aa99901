/** Ends the process once its output is written, even if a user's config has left a timer or a socket open. */
export function exitWhenPrinted(): void {
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
}

/** The environment variables by which the parts of one test run find each other. */
export const REPORTER_ENV = {
  /** A folder, in which each worker appends to a file of its own. */
  spool: 'HOTATO_REPORTER_SPOOL',
  /** The results file, to which the suite gate adds. */
  file: 'HOTATO_REPORTER_FILE',
  /** The id of a process that has a suite gate still to run. */
  pendingGate: 'HOTATO_GATE_PENDING',
} as const;
