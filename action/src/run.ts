import * as core from '@actions/core';
import type { ExitCode } from '@hotato/base';
import { type Review, review } from '@hotato/findings/compare';
import { describeReview, findRunUrl, MAX_BYTES, renderMarkdown } from '@hotato/report/review';
import { listAnnotations } from './annotations.js';
import { comment, markerFor } from './comment.js';
import { Faults } from './errors.js';
import { findPullRequestRun, readEvent } from './event.js';
import { gather } from './gather.js';
import { readChoiceInput, readInput } from './inputs.js';
import { annotate, warn } from './log.js';
import { retractOutput, writeOutput } from './output.js';

/** Runs the step, and returns its exit code. */
export async function runStep(): Promise<ExitCode> {
  const faults = new Faults();
  const wantsComment = faults.attempt(() => readChoiceInput('comment-pr', ['true', 'false'])) === 'true';
  faults.attempt(retractOutput);
  const testedRun = await findTestedRun();
  const { findings, base, rules } = await gather(faults, testedRun);
  const output = faults.attempt(() => writeOutput(findings, [...faults.messages]));
  const reviewed = review({ findings, errors: [...faults.messages] }, base, rules);

  conclude(reviewed, output ?? '');
  const runUrl = findRunUrl(testedRun);
  await summarise(renderMarkdown(reviewed, { runUrl, maxBytes: MAX_BYTES.stepSummary }));
  if (!wantsComment) return reviewed.exitCode;
  const marker = markerFor(readInput('comment-key') ?? '');
  await comment(
    { marker, body: renderMarkdown(reviewed, { runUrl, marker, maxBytes: MAX_BYTES.comment }) },
    readInput('github-token'),
  );
  return reviewed.exitCode;
}

function conclude(reviewed: Review, output: string): void {
  const { status, exitCode, counts, regressions } = reviewed;
  const summary = describeReview(reviewed);
  const failed = counts.fail + counts.inconclusive;
  const outputs = {
    status,
    'exit-code': exitCode,
    passed: counts.pass,
    failed,
    regressed: regressions.length,
    summary,
    output,
  };
  for (const [name, value] of Object.entries(outputs)) core.setOutput(name, value);
  listAnnotations(reviewed).forEach(annotate);
  core.info(summary);
}

/** Where this run only comments on another, that one has the log and the recordings. */
const findTestedRun = (): Promise<number | undefined> =>
  readEvent().then(
    ({ payload }) => findPullRequestRun(payload)?.id,
    () => undefined,
  );

async function summarise(markdown: string): Promise<void> {
  try {
    await core.summary.addRaw(markdown).write();
  } catch (error) {
    warn(`No job summary was written: ${(error as Error).message}`);
  }
}
