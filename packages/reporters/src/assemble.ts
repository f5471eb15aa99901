import { groupBy, portablePath } from '@hotato/base';
import { broken, type Finding, mergeFindings, named } from '@hotato/findings';
import { fromSavedCheck } from '@hotato/findings/compare';
import type { SpooledCheck } from './spool.js';

export interface FinishedTest {
  readonly id: string;
  readonly path: string;
  readonly name: string;
  readonly hasFailed: boolean;
  /** From 0. */
  readonly lastAttempt: number;
  /** Where it failed, in its file. */
  readonly line?: number;
}

/** What the runner saw. Its error messages are left out, since they may quote a call. */
export interface FinishedRun {
  readonly tests: readonly FinishedTest[];
  /** Test files that did not load, crashed, or failed in a hook. */
  readonly brokenPaths: readonly string[];
  /** Whether it was interrupted, or failed outside any file. */
  readonly isBroken: boolean;
}

export const RUN_ID = 'test run';
const SEE_OUTPUT = "See the test runner's output.";

/** Counts how often each name has come, from 1. */
export function counter(): (name: string) => number {
  const counts = new Map<string, number>();
  return (name) => counts.set(name, (counts.get(name) ?? 0) + 1).get(name) as number;
}

const numbered = (name: string, count: number): string => (count > 1 ? `${name} (${count})` : name);

const placed = (finding: Finding, where: Partial<Finding['subject']>): Finding =>
  named({ ...finding.subject, ...where }, finding);

/** Joins what the matchers recorded with how each test ended, in an order that does not depend on the workers. */
export function assembleFindings(
  entries: readonly SpooledCheck[],
  { tests, brokenPaths, isBroken }: FinishedRun,
): Finding[] {
  const known = new Set(tests.map(({ id }) => id));
  const byTest = groupBy(entries, ({ testId }) => testId);
  const strays = entries.filter(({ testId = '' }) => !known.has(testId));
  const strayByPath = groupBy(strays, ({ path = '' }) => path);
  const countTwin = counter();
  const findings = [
    ...tests.flatMap((test) => {
      const name = numbered(test.name, countTwin(`${test.path}\n${test.name}`));
      return collectTest({ ...test, name }, byTest.get(test.id) ?? []);
    }),
    ...[...strayByPath].flatMap(([path, stray]) => nameEntries(stray, path && portablePath(path), 'no known test')),
    ...brokenPaths
      .map((path) => portablePath(path))
      .map((file) =>
        placed(broken(file, `The file did not load, crashed, or failed in a hook. ${SEE_OUTPUT}`), { file }),
      ),
  ].sort(({ subject: { file: a = '' } }, { subject: { file: b = '' } }) => Number(a > b) - Number(a < b));
  const interrupted = broken(RUN_ID, `The run was interrupted, or failed outside any test. ${SEE_OUTPUT}`);
  return mergeFindings(isBroken ? [...findings, interrupted] : findings);
}

function collectTest(test: FinishedTest, entries: readonly SpooledCheck[]): Finding[] {
  const { name, hasFailed, lastAttempt, line } = test;
  const file = portablePath(test.path);
  const last = entries.filter(({ attempt = lastAttempt }) => attempt >= lastAttempt);
  const findings = nameEntries(last, file, name).map((check) =>
    check.status === 'pass' ? check : placed(check, { line }),
  );
  if (!hasFailed || findings.some(({ status }) => status !== 'pass')) return findings;
  const failure = broken(name, `The test failed, but not in a hotato matcher. ${SEE_OUTPUT}`);
  return [...findings, placed({ ...failure, status: 'fail' }, { name: `runner:${file}:${name}`, file, line })];
}

function nameEntries(entries: readonly SpooledCheck[], file: string, testName: string): Finding[] {
  const countUse = counter();
  return entries.map(({ check }) => {
    const use = numbered(check.id, countUse(check.id));
    const id = `${testName} › ${use.replace(`(${testName})`, '')}`;
    return placed(fromSavedCheck(check), {
      name: `matcher:${file}:${testName}:${use}`,
      id,
      title: file,
      file: file || undefined,
    });
  });
}
