import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { withFile, writeFile } from '@hotato/base';
import { hashFile, pathOf } from '@hotato/core';
import { renderHtml } from './document.js';
import type { Page } from './page.js';
import { type MatcherFailure, toFailurePage } from './sources/failure.js';
import { explainUnwritten } from './write.js';

interface Written {
  readonly path: string;
  readonly hasAudio: boolean;
}

const MAX_NAME_LENGTH = 60;

/**
 * Writes a failing matcher's page in `folder`, and never throws. Tests in other workers may want the same name, so a
 * name that holds another page is never taken: the second gets a part of its hash too.
 */
export function writeFailurePage(folder: string, failure: MatcherFailure): Written | { reason: string } {
  try {
    const page = toFailurePage(failure);
    const content = renderHtml(page);
    const hasAudio = page.map !== undefined || page.cards.some(({ moments }) => moments?.length);
    const stem = join(folder, namePage(failure, page));
    withFile('write', folder, () => mkdirSync(folder, { recursive: true }));
    if (claim(`${stem}.html`, content)) return { path: `${stem}.html`, hasAudio };
    const path = `${stem}-${hashFile(content).slice(0, 8)}.html`;
    writeFile(path, content);
    return { path, hasAudio };
  } catch (error) {
    return { reason: explainUnwritten(error) };
  }
}

/** Whether the file now holds this content. */
function claim(path: string, content: Buffer): boolean {
  return withFile('write', path, () => {
    try {
      writeFileSync(path, content, { flag: 'wx' });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      return readFileSync(path).equals(content);
    }
  });
}

/** Such as `refund-2.00s`. */
function namePage({ call, subject, testName }: MatcherFailure, { cards, map }: Page): string {
  const path = call?.recording && pathOf(call.recording.sides.caller.input);
  const name = (subject ?? (path ? parse(path).name : testName) ?? '')
    .replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-')
    .slice(0, MAX_NAME_LENGTH)
    .replace(/^-|-$/g, '');
  if (map) return name || 'exploration';
  const at = cards[0]?.moments?.[0]?.span.start;
  return `${name || 'call'}${at === undefined ? '' : `-${at.toFixed(2)}s`}`;
}
