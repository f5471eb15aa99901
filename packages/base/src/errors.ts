import { hideAddresses } from './secrets.js';

export type ErrorCode =
  | 'missing_input'
  | 'mode_conflict'
  | 'mono_as_stereo'
  | 'file_not_found'
  | 'unknown_suite'
  | 'not_scorable'
  | 'backend_unavailable'
  | 'usage_error'
  | 'input_too_deeply_nested'
  | 'input_too_large'
  | 'invalid_audio'
  | 'invalid_file'
  | 'call_failed'
  | 'tampered'
  | 'failed_assertions'
  | 'file_exists'
  | 'outside_folder'
  | 'io_error'
  | 'internal_error';

/** A problem the user can put right. Its message names the cause and the next step, and never an address's path. */
export class HotatoError extends Error {
  override readonly name = 'HotatoError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(hideAddresses(message));
    this.code = code;
  }
}
