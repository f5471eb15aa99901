import { join } from 'node:path';
import { PACKAGE_ROOT } from '#package-root';

/** The path of a file that ships with hotato. */
export function packageFile(...segments: string[]): string {
  return join(PACKAGE_ROOT, ...segments);
}
