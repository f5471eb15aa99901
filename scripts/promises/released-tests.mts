import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from '@babel/parser';
import { globSync } from 'tinyglobby';
import type { JsonTestResults } from 'vitest/reporters';
import { check, shellIn } from '../matrix/shell.mjs';

export interface Failure {
  /** The assertion's file and line in the release, or the test's file and name if it failed elsewhere. */
  readonly place: string;
  readonly test: string;
  readonly message: string;
}

/** Puts today's tarball, Action and `jest` command where the tests of the release look for their own. */
export function swapInToday(release: string): void {
  const installed = join(release, '.tmp');
  rmSync(installed, { recursive: true, force: true });
  mkdirSync(installed);
  const tarball = check(shellIn('.'), `npm pack --ignore-scripts --silent --pack-destination "${installed}"`).trim();
  copyFileSync(join(installed, tarball), join(installed, 'hotato.tgz'));
  check(shellIn(installed), 'npm install --prefix . --no-save --no-audit ./hotato.tgz');
  writeFileSync(join(release, 'test/support/pack.ts'), 'export function setup() {}');
  // With its exports, the release would answer to "hotato" itself when Vitest looks for a reporter.
  check(shellIn(release), 'npm pkg delete exports');

  const action = join(installed, 'action');
  check(shellIn('.'), `npm run build:action -- "${action}"`);
  writeFileSync(
    join(release, 'scripts/build/action.mts'),
    `import { cpSync } from 'node:fs';
     export const bundleAction = (to) => cpSync(${JSON.stringify(action)}, to, { recursive: true });`,
  );
  for (const file of ['action.yml', 'packages/jest-cli/bin.js']) copyFileSync(file, join(release, file));
}

/** Lets each test go on after a reworded message, which would otherwise hide a break behind it. */
export function softenAssertions(release: string): void {
  for (const file of globSync('test/*/*.test.ts', { cwd: release, absolute: true })) {
    const source = readFileSync(file, 'utf8');
    // A soft assertion cannot tell concurrent tests apart, and never throws for a test that catches a matcher's failure.
    if (/\.concurrent|expect\.extend/.test(source)) continue;
    const { tokens } = parse(source, { sourceType: 'module', plugins: ['typescript'], tokens: true });
    const calls = (tokens ?? []).filter(
      ({ type, start }) => type.label === 'name' && source.startsWith('expect(', start),
    );
    writeFileSync(
      file,
      calls.reduceRight((text, { end }) => `${text.slice(0, end)}.soft${text.slice(end)}`, source),
    );
  }
}

export function readFailures(report: string): { tests: number; failures: Failure[] } {
  const { numTotalTests, testResults }: JsonTestResults = JSON.parse(readFileSync(report, 'utf8'));
  const failures = testResults.flatMap(({ name, message, assertionResults }) => {
    const file = name.replace(/^.*\/(?=test\/)/, '');
    const inTests = assertionResults.flatMap(({ fullName, failureMessages }) =>
      (failureMessages ?? []).map((text) => ({
        place: `${file}:${/\.test\.ts:(\d+)/.exec(text)?.[1] ?? fullName}`,
        test: fullName,
        message: text,
      })),
    );
    return message ? [{ place: file, test: 'The file', message }, ...inTests] : inTests;
  });
  return { tests: numTotalTests, failures };
}
