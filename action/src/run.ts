import * as core from '@actions/core';
import { headlineOf, MAX_BYTES, renderMarkdown, verdictOf } from '@hotato/results';
import { annotationsOf } from './annotations.js';
import { comment, markerFor } from './comment.js';
import { Faults } from './errors.js';
import { choiceOf, textOf } from './inputs.js';
import { annotate, warn } from './log.js';
import { writeOutput } from './output.js';
import { gatherReport, type Report } from './report.js';

const EXIT_CODES = { pass: 0, fail: 1, inconclusive: 2, error: 2 } as const;

export async function run(): Promise<void> {
  // Should the process end before there is a verdict, it must not look like a pass.
  process.exitCode = EXIT_CODES.error;
  const faults = new Faults();
  const wantsComment = faults.attempt(() => choiceOf('comment-pr', ['true', 'false'])) === 'true';
  const found = await gatherReport(faults);
  const output = faults.attempt(() => writeOutput(found.checks, faults.messages));
  const report = { ...found, errors: faults.messages };
  conclude(report, output ?? '');
  await summarise(report);
  if (!wantsComment) return;
  const marker = markerFor(textOf('comment-key') ?? '');
  await comment(
    { marker, body: renderMarkdown({ ...report, marker, maxBytes: MAX_BYTES.comment }) },
    textOf('github-token'),
  );
}

function conclude(report: Report, output: string): void {
  const { status, passed, failed, inconclusive, regressed } = verdictOf(report);
  const summary = headlineOf(report);
  const exitCode = EXIT_CODES[status];
  const outputs = { status, 'exit-code': exitCode, passed, failed: failed + inconclusive, regressed, summary, output };
  for (const [name, value] of Object.entries(outputs)) core.setOutput(name, value);
  annotationsOf(report).forEach(annotate);
  core.info(summary);
  process.exitCode = exitCode;
}

async function summarise(report: Report): Promise<void> {
  try {
    await core.summary.addRaw(renderMarkdown({ ...report, maxBytes: MAX_BYTES.stepSummary })).write();
  } catch (error) {
    warn(`No job summary was written: ${(error as Error).message}`);
  }
}
