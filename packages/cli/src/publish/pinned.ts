import { lstatSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { exists, HotatoError, isInside, portablePath, quoteCommand, withFile } from '@hotato/base';
import { findContracts, PARTS, readContract, UNKNOWN_REVIEWER } from '@hotato/contracts';
import { foldersIn, listFixtureFiles } from '@hotato/core';
import { describeReason, type Finding } from '@hotato/findings';
import type { PublishedFile, PullRequestContent } from '@hotato/report/share';
import { runChecks, type Source } from '@hotato/run';
import type { ContractFile, LabelFile } from '@hotato/schema';

const ROLES: Readonly<Record<string, PublishedFile['role']>> = { audio: 'audio', leadIn: 'lead-in', trace: 'trace' };

/** With the fields that no verdict reads. */
type WrittenContract = ContractFile & { identity?: { reviewer?: unknown }; source?: { file_names?: unknown } };

/** The contracts and fixtures in a folder, checked, with each file that makes them up. `root` is the repository's top. */
export async function readPinned(folder: string, root: string): Promise<PullRequestContent> {
  const contracts = findContracts(folder);
  const hasFixtures = exists(foldersIn(folder).scenarios);
  const sources: Source[] = [
    ...(contracts.length > 0 ? [{ kind: 'contracts', roots: [folder] } as const] : []),
    ...(hasFixtures ? [{ kind: 'fixtures', name: folder, folders: foldersIn(folder) } as const] : []),
  ];
  if (sources.length === 0)
    throw new HotatoError(
      'missing_input',
      `${folder} holds no contracts, and no scenarios/ of fixtures. Add one with ${quoteCommand('pin INCIDENT')} or ${quoteCommand('fixture promote INCIDENT')}.`,
    );
  const { findings } = await runChecks(sources);
  findings.forEach(refuseUnsound);

  const fixtures = hasFixtures ? listFixtureFiles(foldersIn(folder)) : [];
  const parts = [
    ...contracts.flatMap((each) => Object.entries(PARTS).map(([key, part]) => [key, join(each, part)] as const)),
    ...fixtures.flatMap(({ paths }) => Object.entries(paths)),
  ];
  const own = new Map(parts.map(([key, path]) => [path, ROLES[key] ?? 'label'] as const));
  const place = (path: string): string => placeInRepository(path, root);
  return {
    folder: place(folder) || '.',
    findings,
    files: [...own].filter(([path]) => exists(path)).map(([path, role]) => ({ path: place(path), role })),
    absent: [...own.keys()].filter((path) => !exists(path)).map(place),
    texts: listTexts(
      contracts,
      fixtures.map(({ file }) => file),
    ),
    leftOut: listFiles(folder)
      .filter((path) => !own.has(path))
      .map((path) => portablePath(path, folder)),
  };
}

/** One that fails is a bug worth keeping. One that can get no verdict would only break the gate. */
function refuseUnsound({ subject, reasons }: Finding): void {
  const reason = reasons.find(({ code }) => code === 'untrusted' || code === 'not-scorable');
  if (reason)
    throw new HotatoError(
      reason.code === 'untrusted' ? 'tampered' : 'not_scorable',
      `${subject.id} does not verify, so nothing is published. ${describeReason(reason)}`,
    );
}

function placeInRepository(path: string, root: string): string {
  if (exists(path) && lstatSync(path).isSymbolicLink() && statSync(path).isFile())
    throw new HotatoError(
      'invalid_file',
      `${path} is a link, and git would publish only where it points. Copy the file there.`,
    );
  const [top, real] = [realpathSync(root), resolveLinks(path)];
  if (isInside(top, real)) return portablePath(real, top);
  throw new HotatoError('outside_folder', `${path} is outside this repository. Move it in, and name it there.`);
}

const resolveLinks = (path: string): string =>
  exists(path) ? realpathSync(path) : join(resolveLinks(dirname(path)), basename(path));

function listFiles(folder: string): string[] {
  return withFile('read', folder, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => name !== '.git' && name !== 'node_modules')
    .flatMap((entry) => (entry.isDirectory() ? listFiles(join(folder, entry.name)) : join(folder, entry.name)))
    .sort();
}

/** Which of the fields that people fill in, and so may quote or name a caller, are filled in. */
function listTexts(contracts: readonly string[], labels: readonly LabelFile[]): PullRequestContent['texts'] {
  const files = contracts.map((each) => readContract(each).document.value as WrittenContract);
  const present = {
    titles: [...files, ...labels].some(({ id, title }) => (title ?? id) !== id),
    rationales: files.some(({ label }) => label.rationale),
    reviewers:
      labels.some((label) => 'reviewer' in label) ||
      files.some(({ identity }) => (identity?.reviewer ?? UNKNOWN_REVIEWER) !== UNKNOWN_REVIEWER),
    file_names: files.some(({ source }) => source?.file_names),
    assertions: files.some(({ assertions }) => assertions),
  };
  return (Object.keys(present) as (keyof typeof present)[]).filter((key) => present[key]);
}
