import { rmSync } from 'node:fs';
import { HotatoError } from '@hotato/base';
import type { ContractChange } from '@hotato/contracts';
import { type Check, readResults } from '@hotato/results';
import { unlessFaulty } from '../errors.js';
import { readEvent } from '../event.js';
import { filesOf, sharedFile } from '../files.js';
import { textOf } from '../inputs.js';
import { log } from '../log.js';
import type { BaseFindings, Source } from '../sources/source.js';
import { temporaryFolder } from '../temporary.js';
import { checkOutBase } from './checkout.js';
import { NoBase } from './git.js';

export interface Base {
  /** Undefined if no source has a base. */
  readonly checks?: readonly Check[];
  readonly changes: readonly ContractChange[];
  /** Why some source has none. */
  readonly gaps: readonly string[];
}

/** The base's verdicts: computed again where the evidence is in the repository, and else read from `baseline`. */
export async function findBase(heads: ReadonlyMap<Source, readonly Check[]>): Promise<Base> {
  const found: BaseFindings[] = [];
  const gaps: string[] = [];
  const settled = new Set<string>();
  for (const [source, head] of heads) {
    try {
      const base = await recompute(source);
      found.push(base);
      if (base.checks) for (const { key } of [...head, ...base.checks]) settled.add(key);
      else gaps.push(adviceFor(source));
    } catch (error) {
      if (!(error instanceof NoBase)) throw error;
      gaps.push(error.message);
    }
  }
  const baseline = readBaseline()?.filter(({ key }) => !settled.has(key));
  if (baseline) found.push({ checks: baseline });
  return {
    checks: found.some(({ checks }) => checks) ? found.flatMap(({ checks = [] }) => checks) : undefined,
    changes: found.flatMap(({ changes = [] }) => changes),
    gaps: baseline ? [] : [...new Set(gaps)],
  };
}

const adviceFor = ({ input }: Source): string =>
  textOf('baseline')
    ? `No results file matches the baseline, ${textOf('baseline')}.`
    : `To compare "${input}" with the base, give its results file as "baseline".`;

async function recompute(source: Source): Promise<BaseFindings> {
  const [{ input, stored }, advice] = [source, adviceFor(source)];
  const paths = stored && unlessFaulty(stored.paths);
  if (!stored || !paths) throw new NoBase(advice);
  const folder = temporaryFolder();
  try {
    const { commit, cwd } = checkOutBase(paths, folder, await readEvent(), textOf('github-token') ?? '');
    const base = unlessFaulty(() => stored.check(cwd));
    if (!base) throw new NoBase(advice);
    log(`The base of "${input}" is commit ${commit}.`);
    return base;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A baseline that is missing is no error: the first run has none. */
function readBaseline(): Check[] | undefined {
  const files = filesOf('baseline');
  const shared = sharedFile(files, filesOf('results'));
  if (shared === undefined) return files.length > 0 ? readResults(files) : undefined;
  throw new HotatoError(
    'usage_error',
    `${shared} is in both "results" and "baseline", so none of its failures could be new. Keep the two apart.`,
  );
}
