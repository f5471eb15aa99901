/** The environment variables by which a reporter that is on tells the rest of the run where results go. */
export const REPORTER_ENV = {
  /** A folder, in which each worker appends to a file of its own. */
  spool: 'HOTATO_REPORTER_SPOOL',
  /** The results file, to which the suite gate adds. */
  file: 'HOTATO_REPORTER_FILE',
} as const;
