import type { CommandEntry } from '@hotato/schema';

/** What each exit code that a command can give means. */
export type ExitCodes = CommandEntry['exit_codes'];

export const VERDICT_CODES: ExitCodes = {
  0: 'all passed',
  1: 'something failed',
  2: 'bad input or no verdict possible',
};

/** Of a command that makes or shows something, and judges nothing. */
export const TASK_CODES: ExitCodes = { 0: 'done', 2: 'bad input' };

export const INCIDENT_CODES: ExitCodes = {
  0: 'done, whatever was found',
  1: 'an incident as severe as --fail-on',
  2: 'bad input or nothing to examine, or with --fail-on a call that got no verdict',
};

export const listExitCodes = (codes: ExitCodes): string =>
  `Exit codes: ${Object.entries(codes)
    .map(([code, meaning]) => `${code} ${meaning}`)
    .join('; ')}.`;
