import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import { check, shellIn } from './matrix/shell.mjs';
import { openKeptFiles } from './promises/kept-files.mjs';
import { readFailures, softenAssertions, swapInToday } from './promises/released-tests.mjs';

interface Promises {
  readonly commit: string;
  /** The places of the release's assertions that no longer hold, each with why that breaks no promise. */
  readonly accepted: Readonly<Record<string, string>>;
}

const { commit, accepted }: Promises = parse(readFileSync('scripts/promises/release.yaml', 'utf8'));
const scratch = mkdtempSync(join(tmpdir(), 'hotato-promises-'));
const release = join(scratch, 'release');

try {
  mkdirSync(release);
  check(shellIn('.'), `git archive ${commit} | tar -x -C "${release}"`);
  check(shellIn(release), 'npm ci');
  swapInToday(release);

  openKeptFiles(release, join(scratch, 'kept'));
  console.log(`The files that ${commit} writes open in this build. Its tests take some minutes.`);

  softenAssertions(release);
  const report = join(scratch, 'report.json');
  shellIn(release, [], { HOME: scratch })(
    `npx vitest run "${join(release, 'test')}/" --reporter json --outputFile "${report}"`,
  );
  const { tests, failures } = readFailures(report);
  const broken = failures.filter(({ place }) => !(place in accepted));
  for (const { place, test, message } of broken) console.log(`\nBROKEN ${place}\n${test}\n${message}`);
  console.log(
    `${tests} tests ran. Assertions that failed: ${broken.length} new, ${failures.length - broken.length} accepted.`,
  );
  if (broken.length > 0 || tests === 0) process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
