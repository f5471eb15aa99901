import { dirname, isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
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

/** The URL of a file from a page, which holds when both are moved together. There is no such way to another drive. */
export function toRelativeUrl(path: string, pagePath: string): string {
  const way = relative(dirname(pagePath), path);
  return isAbsolute(way) ? pathToFileURL(way).href : way.split(sep).map(encodeURIComponent).join('/');
}
