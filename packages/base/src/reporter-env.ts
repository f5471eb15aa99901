/** The environment variables by which the parts of one test run find each other. */
export const REPORTER_ENV = {
  /** A folder, in which each worker appends to a file of its own. */
  spool: 'HOTATO_REPORTER_SPOOL',
  /** The results file, to which the suite gate adds. */
  file: 'HOTATO_REPORTER_FILE',
  /** The id of a process that has a suite gate still to run. */
  pendingGate: 'HOTATO_GATE_PENDING',
} as const;
