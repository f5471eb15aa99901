import { oneLine } from '@hotato/base';
import { type Page, writePage } from '@hotato/report/html';

/** Gives the path, or null with a warning if the page could not be written. That never changes the exit code. */
export function savePage(path: string, page: () => Page): string | null {
  const failure = writePage(path, page);
  if (failure) console.error(`hotato: ${oneLine(failure)}`);
  return failure ? null : path;
}

export const listenTo = (path: string | null): string | false => path !== null && `Listen: ${oneLine(path)}`;
