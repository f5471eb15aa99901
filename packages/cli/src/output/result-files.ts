import { appendFileSync, existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { oneLine, withFile, writeFile } from '@hotato/base';
import { broken } from '@hotato/findings';
import { type Review, review } from '@hotato/findings/compare';
import { type Page, type PageSetting, SIGNATURE, toReviewPage, writePage } from '@hotato/report/html';
import { findRunUrl, MAX_BYTES, renderJunit, renderMarkdown, writeResults } from '@hotato/report/review';
import type { ShardJson } from '@hotato/schema';

/** A review, with what a command calls it. */
export interface Titled {
  readonly review: Review;
  /** What JUnit calls the suite. */
  readonly name: string;
  readonly page?: PageSetting;
  /** Set if only one shard was checked. */
  readonly shard?: ShardJson;
}

export interface ResultFile {
  readonly help: string;
  write(path: string, titled: Titled): void;
  /** Whether a file with this content is an earlier run's, and no input. Undefined for one that is only added to. */
  isOwn?(content: string): boolean;
}

export const toPage = ({ review, name, page }: Titled): Page =>
  toReviewPage(review, page ?? { kind: 'Results', subject: name });

const toMarkdown = ({ review }: Titled, maxBytes: number): string =>
  renderMarkdown(review, { maxBytes, runUrl: findRunUrl() });

/** By the key of the flag that asks for each. */
export const RESULT_FILES: Readonly<Record<string, ResultFile>> = {
  html: {
    help: 'write an HTML report in which you can play each moment',
    write: (path, titled) => void writePage(path, () => toPage(titled)),
    isOwn: (content) => content.includes(SIGNATURE),
  },
  results: {
    help: 'write a results file, for the GitHub Action or a later --base',
    write: (path, { review, shard }) => writeResults(path, review.findings, { shard }),
    isOwn: (content) => content.includes('"hotato.results"'),
  },
  junit: {
    help: 'write JUnit XML',
    write: (path, { name, review }) => writeFile(path, renderJunit(name, review.findings)),
    isOwn: (content) => content.includes('<testsuites '),
  },
  stepSummary: { help: 'append a Markdown summary to a file, such as $GITHUB_STEP_SUMMARY', write: appendSummary },
  prComment: {
    help: 'write a Markdown summary that fits a pull request comment; it posts nothing',
    write: (path, titled) => writeFile(path, toMarkdown(titled, MAX_BYTES.comment)),
    isOwn: (content) => /^## \S+ hotato /.test(content),
  },
};

export interface Asked extends ResultFile {
  readonly key: string;
  readonly path: string;
}

/** An earlier run's file, or a shard's missing one, would let a later step pass. */
export function writeNoVerdict(asked: readonly Asked[], name: string, reason: string): void {
  for (const { path, write, isOwn = () => true } of asked) {
    try {
      if (!existsSync(path) || (statSync(path).isFile() && isOwn(readFileSync(path, 'utf8'))))
        write(path, { name, review: review({ findings: [broken(name, reason)] }) });
    } catch {
      // The command's own error is the one to show.
    }
  }
}

function appendSummary(path: string, titled: Titled): void {
  withFile('write', path, () => {
    const used = existsSync(path) ? statSync(path).size : 0;
    const gap = used > 0 ? '\n\n' : '';
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, gap + toMarkdown(titled, MAX_BYTES.stepSummary - used - gap.length));
  });
}

/** Gives the path, or null with a warning if the page could not be written. That never changes the exit code. */
export function savePage(path: string, page: () => Page): string | null {
  const failure = writePage(path, page);
  if (failure) console.error(`hotato: ${oneLine(failure)}`);
  return failure ? null : path;
}

export const listenTo = (path: string | null): string | false => path !== null && `Listen: ${oneLine(path)}`;
