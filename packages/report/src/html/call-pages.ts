import { readdirSync, rmSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { Autopsy } from '@hotato/triage';
import { type AudioBudget, findUncut } from './clips.js';
import type { NextStep, Page } from './page.js';
import { type TriageOptions, toAutopsyPage } from './sources/autopsy.js';
import { toRelativeUrl, writePage } from './write.js';

const PAGE_NAME = /^(apx-[\da-f]{12})\.html$/;
const NO_CLIPS: AudioBudget = { maxSec: 0, encoding: 'mulaw', reason: 'the command above adds it.' };

/**
 * The page of each call of a scan, in a folder beside the scan's own page: `scan-calls/` for `scan.html`. Each is written
 * as its call is examined, and plays the recording where it lies, so no audio is read or kept for it.
 */
export class CallPages {
  /** Why a page was not written. No more are tried after that. */
  failure?: string;
  readonly #scanPage: string;
  readonly #folder: string;
  readonly #options: TriageOptions;
  readonly #written = new Set<string>();

  constructor(scanPage: string, options: TriageOptions) {
    const { dir, name } = parse(scanPage);
    this.#scanPage = scanPage;
    this.#folder = join(dir, `${name}-calls`);
    this.#options = options;
  }

  /** `examineAlone` is the command that gives the same page with clips of its own. */
  add(autopsy: Autopsy, examineAlone: string): void {
    const pagePath = this.#pathOf(autopsy.id);
    this.failure ??= writePage(pagePath, () => {
      const page = toAutopsyPage(autopsy, { ...this.#options, pagePath });
      const parent = { text: 'Back to the scan', href: toRelativeUrl(this.#scanPage, pagePath) };
      return { ...page, parent, audio: NO_CLIPS, nextStep: offerClips(page, examineAlone) };
    });
    if (!this.failure) this.#written.add(autopsy.id);
  }

  /** An earlier scan's pages hold callers' words, and nothing links to them any more. */
  removeOthers(): void {
    const isThere = statSync(this.#folder, { throwIfNoEntry: false })?.isDirectory();
    for (const name of isThere ? readdirSync(this.#folder) : []) {
      const id = PAGE_NAME.exec(name)?.[1];
      if (id && !this.#written.has(id)) rmSync(this.#pathOf(id), { force: true });
    }
  }

  /** The URL of a call's page from the scan's, if it was written. */
  findUrl = (id: string): string | undefined =>
    this.#written.has(id) ? toRelativeUrl(this.#pathOf(id), this.#scanPage) : undefined;

  #pathOf(id: string): string {
    return join(this.#folder, `${id}.html`);
  }
}

function offerClips({ cards, overview }: Page, command: string): NextStep | undefined {
  if (cards.length === 0) return undefined;
  const snippet = { title: 'In the folder where you ran the scan', language: 'sh', code: command } as const;
  return overview && findUncut(overview)
    ? {
        title: 'Hear it closely, or share it',
        text: 'This command makes a page that holds its own audio, with waveforms, solo and level matching.',
        snippet,
      }
    : {
        title: 'Hear this call',
        text: 'This page cannot mute personal data or join two files. This command makes one that can.',
        snippet,
      };
}
