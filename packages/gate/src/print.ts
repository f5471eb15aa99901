import { writeFileSync } from 'node:fs';
import { type ExitCode, HotatoError, hideAddresses, oneLine } from '@hotato/base';

/** Standard error, so that a runner's JSON on standard output stays whole. Nothing asynchronous runs during exit. */
export function print(text: string): void {
  try {
    writeFileSync(2, `\n${text}\n`);
  } catch {
    // A full or closed pipe must not cost the exit code.
  }
}

export function reportError(error: unknown): ExitCode {
  print(
    `hotato suite did not run: ${oneLine(error instanceof HotatoError ? error.message : hideAddresses(String(error)))}`,
  );
  return 2;
}
