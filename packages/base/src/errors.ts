import type { ErrorCode } from '@hotato/schema';
import { hideAddresses } from './secrets.js';

/**
 * A problem the user can put right. Its message names the cause and the next step, and never an address's path.
 * @example
 * try {
 *   loadCall('missing.wav');
 * } catch (error) {
 *   if (error instanceof HotatoError) console.error(error.code, error.message);
 * }
 */
export class HotatoError extends Error {
  override readonly name = 'HotatoError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(hideAddresses(message));
    this.code = code;
  }
}
