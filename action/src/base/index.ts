import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { HotatoError, hideAddresses } from '@hotato/base';
import { type Finding, findResult, hasReason, named, withoutVerdict } from '@hotato/findings';
import { type Base, compare, readResults } from '@hotato/findings/compare';
import { runChecks } from '@hotato/run';
import { unlessFaulty } from '../errors.js';
import { readEvent } from '../event.js';
import { listFiles, sharedFile, temporaryFolder } from '../files.js';
import { readInput } from '../inputs.js';
import { hasLiveInput } from '../live.js';
import { log } from '../log.js';
import type { SourceInput } from '../sources.js';
import { checkOutBase } from './checkout.js';
import { NoBase } from './git.js';

/** The base's findings: made again where the evidence is in the repository, and else read from `baseline`. */
export async function findBase(heads: ReadonlyMap<SourceInput, readonly Finding[]>): Promise<Base> {
  const baseline = readBaseline();
  const remade: Finding[][] = [];
  const gaps = new Set<string>();
  const settled = new Set<string>();
  let lacks: Base['lacks'];
  for (const [source, head] of heads) {
    const fallBack = (missing: Base['lacks'], gap: string): void => {
      if (covers(baseline, head)) return;
      gaps.add(gap);
      if (lacks !== 'terms') lacks = missing;
    };
    try {
      const findings = withoutUnreadable(await checkBase(source), head);
      remade.push(findings);
      const isWhole =
        findings.some(hasVerdict) || (findings.length === 0 && source.input === 'contracts' && !hasLiveInput());
      if (isWhole) for (const { key } of [...head, ...findings]) settled.add(key);
      else fallBack('verdicts', adviseOnBaseline(source));
    } catch (error) {
      if (!(error instanceof NoBase)) throw error;
      fallBack('terms', error.message);
    }
  }
  const unsettled = baseline.filter(({ key }) => !settled.has(key));
  return {
    findings: remade.length + baseline.length > 0 ? joinBaseline(remade.flat(), unsettled) : undefined,
    gap: [...gaps].join(' ') || undefined,
    // On the default branch, the first run has no baseline and must be able to make one.
    lacks: /^(pull_request|merge_group|workflow_run)/.test(process.env.GITHUB_EVENT_NAME ?? '') ? lacks : undefined,
  };
}

/** A baseline of test results says nothing of the contracts beside them. */
function covers(baseline: readonly Finding[], head: readonly Finding[]): boolean {
  const sources = new Set(baseline.map(({ subject }) => subject.source));
  return sources.size > 0 && head.every(({ subject: { source } }) => source === 'runner' || sources.has(source));
}

const hasVerdict = (finding: Finding): boolean => !hasReason(finding, 'not-run');

const adviseOnBaseline = ({ input }: SourceInput): string =>
  readInput('baseline')
    ? `No results file matches the baseline, ${hideAddresses(readInput('baseline') ?? '')}, or it has no checks of "${input}".`
    : `To compare "${input}" with the base, give its results file as "baseline".`;

async function checkBase(input: SourceInput): Promise<Finding[]> {
  const paths = input.listPaths && unlessFaulty(input.listPaths);
  const source = paths && input.toSource?.();
  if (!paths || !source) throw new NoBase(adviseOnBaseline(input));
  const [folder, home] = [temporaryFolder(), process.cwd()];
  try {
    const { commit, cwd } = checkOutBase(paths, folder, await readEvent(), readInput('github-token') ?? '');
    mkdirSync(cwd, { recursive: true });
    // With the same relative paths, its checks get the same keys.
    process.chdir(cwd);
    const { findings } = await runChecks([source], { keepGoing: true });
    log(`The base of "${input.input}" is commit ${commit}.`);
    return findings.map((finding) => (hasLiveInput() || !wasHeard(finding) ? withTermsAlone(finding) : finding));
  } finally {
    process.chdir(home);
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Its audio may be a Git LFS pointer, or be recorded by the job. */
const wasHeard = (finding: Finding): boolean => Boolean(findResult(finding)?.provenance);

/** What a stored recording did says nothing of the base's agent, and how it was replayed is not in the repository. */
function withTermsAlone({ subject, terms, evidence }: Finding): Finding {
  const { passRate, takes, afterSec, agentTurn, ...written } = terms;
  return named(subject, {
    ...withoutVerdict({ code: 'not-run', text: 'It was not run.' }),
    terms: {
      ...written,
      ...(!readInput('after') && afterSec !== undefined && { afterSec }),
      ...(!readInput('turn') && agentTurn !== undefined && { agentTurn }),
    },
    evidence: { kind: 'none', sha256: evidence.sha256 },
  });
}

/** A contract that is still there, but cannot be read, is an error and no deletion. */
function withoutUnreadable(base: readonly Finding[], head: readonly Finding[]): Finding[] {
  const checked = new Set(head.map(({ subject }) => subject.file));
  return base.filter(({ subject: { file } }) => file === undefined || checked.has(file) || !existsSync(file));
}

/** The baseline gives a verdict to each check that has none, unless it is older than the terms in the base commit. */
function joinBaseline(remade: readonly Finding[], baseline: readonly Finding[]): Finding[] {
  const unjudged = remade.filter((finding) => !hasVerdict(finding));
  const joined = compare(baseline, unjudged).map(({ before: saved, after: committed, termChanges }) => {
    if (!saved || !committed) return (saved ?? committed) as Finding;
    const { sha256 = saved.evidence.sha256 } = committed.evidence;
    const isStale = termChanges.length > 0 || sha256 !== (saved.evidence.sha256 ?? sha256);
    const terms = { ...saved.terms, ...committed.terms };
    return { ...(isStale ? committed : saved), terms, evidence: { ...saved.evidence, sha256 } };
  });
  return [...remade.filter(hasVerdict), ...joined];
}

/** A baseline that is missing is no error: the first run has none. One whose run broke before any check is none either. */
function readBaseline(): Finding[] {
  const files = listFiles('baseline');
  const shared = sharedFile(files, listFiles('results'));
  if (shared === undefined) {
    const findings = readResults(files);
    return findings.some(({ subject, status }) => subject.source !== 'runner' || status === 'fail') ? findings : [];
  }
  throw new HotatoError(
    'usage_error',
    `${shared} is in both "results" and "baseline", so none of its failures could be new. Keep the two apart.`,
  );
}
