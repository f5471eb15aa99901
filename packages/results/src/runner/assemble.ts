import { portablePath } from '@hotato/base';
import { type Check, mergeChecks } from '../check.js';
import { brokenCheck } from '../checks/broken.js';
import type { Entry } from './spool.js';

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

/** Joins what the matchers recorded with how each test ended, in an order that does not depend on the workers. */
export function assembleChecks(entries: readonly Entry[], { tests, brokenPaths, isBroken }: FinishedRun): Check[] {
  const known = new Set(tests.map(({ id }) => id));
  const byTest = new Map<string, Entry[]>();
  const strayByPath = new Map<string, Entry[]>();
  for (const entry of entries) {
    const { testId = '', path = '' } = entry;
    const [groups, key] = known.has(testId) ? [byTest, testId] : [strayByPath, path];
    if (!groups.get(key)?.push(entry)) groups.set(key, [entry]);
  }
  const countTwin = counter();
  const checks = [
    ...tests.flatMap((test) => {
      const name = numbered(test.name, countTwin(`${test.path}\n${test.name}`));
      return checksOfFinishedTest({ ...test, name }, byTest.get(test.id) ?? []);
    }),
    ...[...strayByPath].flatMap(([path, stray]) => checksOfEntries(stray, path && portablePath(path), 'no known test')),
    ...brokenPaths
      .map((path) => portablePath(path))
      .map((file) => ({
        ...brokenCheck(file, `The file did not load, crashed, or failed in a hook. ${SEE_OUTPUT}`),
        file,
      })),
  ].sort(({ file: a = '' }, { file: b = '' }) => Number(a > b) - Number(a < b));
  const broken = brokenCheck(RUN_ID, `The run was interrupted, or failed outside any test. ${SEE_OUTPUT}`);
  return mergeChecks(isBroken ? [...checks, broken] : checks);
}

function checksOfFinishedTest(test: FinishedTest, entries: readonly Entry[]): Check[] {
  const { name, hasFailed, lastAttempt, line } = test;
  const file = portablePath(test.path);
  const last = entries.filter(({ attempt = lastAttempt }) => attempt >= lastAttempt);
  const checks = checksOfEntries(last, file, name).map((check) =>
    check.status === 'pass' ? check : { ...check, line },
  );
  if (!hasFailed || checks.some(({ status }) => status !== 'pass')) return checks;
  const failure = brokenCheck(name, `The test failed, but not in a hotato matcher. ${SEE_OUTPUT}`);
  return [...checks, { ...failure, key: `runner:${file}:${name}`, status: 'fail', file, line }];
}

function checksOfEntries(entries: readonly Entry[], file: string, testName: string): Check[] {
  const countUse = counter();
  return entries.map(({ record: { assertion, ...outcome } }) => {
    const use = numbered(assertion, countUse(assertion));
    return {
      key: `matcher:${file}:${testName}:${use}`,
      source: 'matcher',
      id: `${testName} › ${use.replace(`(${testName})`, '')}`,
      title: file,
      ...outcome,
      file: file || undefined,
    };
  });
}
