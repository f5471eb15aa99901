import { join } from 'node:path';

/** The path of a file that ships with hotato. This source file and its bundle both sit three folders deep. */
export function packageFile(...segments: string[]): string {
  return join(__dirname, '..', '..', '..', ...segments);
}
