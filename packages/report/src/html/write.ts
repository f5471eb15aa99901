import { writeFile } from '@hotato/base';
import { renderHtml } from './document.js';
import type { Page } from './page.js';

/** Writes the page. A report must never change a verdict, so it does not throw: it returns why it could not. */
export function writePage(path: string, page: () => Page): string | undefined {
  try {
    writeFile(path, renderHtml(page()));
    return undefined;
  } catch (error) {
    return explainUnwritten(error);
  }
}

export const explainUnwritten = (error: unknown): string =>
  `The report was not written. ${(error as Partial<Error> | undefined)?.message ?? error}`;
