import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import {
  type Files,
  HotatoError,
  isRecord,
  readJson,
  validate,
  withFile,
  withForwardSlashes,
  writeFolder,
} from '@hotato/base';
import { hashFile, sha256 } from '@hotato/core';
import type { Manifest } from '@hotato/schema';
import { validateManifest } from './generated/validators.js';

const MANIFEST = 'conversation.json';
/** What a file manager leaves in any folder that it shows. */
const LITTER = /(^|\/)(\.DS_Store|Thumbs\.db|desktop\.ini)$/;

export interface FolderCheck {
  readonly origin: Manifest['origin'];
  readonly verified: readonly string[];
  readonly changed: readonly string[];
  readonly missing: readonly string[];
  readonly unlisted: readonly string[];
}

/** Writes `files` with a manifest of their hashes. */
export function writeConversation(
  folder: string,
  about: Pick<Manifest, 'conversation_id' | 'agent_id' | 'origin'>,
  files: Files,
): void {
  const artifacts = [...files].map(([path, content]) => [path, { path, sha256: sha256(content) }]);
  const manifest: Manifest = {
    kind: 'hotato.conversation',
    version: 1,
    ...about,
    artifacts: Object.fromEntries(artifacts),
  };
  writeFolder(folder, new Map([...files, [MANIFEST, `${JSON.stringify(manifest, null, 2)}\n`]]));
}

export function verifyConversation(folder: string): FolderCheck {
  if (!existsSync(join(folder, MANIFEST)))
    throw new HotatoError('file_not_found', `${folder} has no ${MANIFEST}. Name a folder that --out wrote.`);
  const { origin, artifacts } = validate(readJson(join(folder, MANIFEST)), validateManifest).value;
  // Only what a listing of the folder finds is read, so a manifest cannot point outside it.
  const present = new Set(filesIn(folder));
  const check = { origin, verified: [] as string[], changed: [] as string[], missing: [] as string[] };
  for (const artifact of Object.values(artifacts)) {
    // A run that was saved on Windows may be checked anywhere.
    const path = posix.normalize(artifact.path.replaceAll('\\', '/'));
    check[!present.has(path) ? 'missing' : isIntact(join(folder, path), artifact) ? 'verified' : 'changed'].push(path);
  }
  for (const path of [MANIFEST, ...check.verified, ...check.changed]) present.delete(path);
  // The manifest is not hashed, but the result that it lists names the origin too.
  const result = check.verified.includes('result.json') && readJson(join(folder, 'result.json')).value;
  if (isRecord(result) && typeof result.origin === 'string' && result.origin !== origin.kind)
    check.changed.push(MANIFEST);
  return { ...check, unlisted: [...present].sort() };
}

function isIntact(path: string, listed: Manifest['artifacts'][string]): boolean {
  const stats = lstatSync(path);
  return stats.isFile() && stats.size === (listed.bytes ?? stats.size) && hashFile(path) === listed.sha256;
}

/** Even with `force`, only a folder that holds nothing but an earlier run is replaced. */
export function refuseReplacing(folder: string, force: boolean | undefined): void {
  if (!existsSync(folder) || withFile('read', folder, () => readdirSync(folder)).length === 0) return;
  if (!existsSync(join(folder, MANIFEST)) || verifyConversation(folder).unlisted.length > 0)
    throw new HotatoError(
      'file_exists',
      `${folder} holds files that hotato did not write. Choose a new or empty folder.`,
    );
  if (!force)
    throw new HotatoError(
      'file_exists',
      `${folder} holds an earlier run. Choose another folder, or replace it with --force.`,
    );
}

function filesIn(folder: string): string[] {
  return withFile('read', folder, () => readdirSync(folder, { recursive: true, encoding: 'utf8' }))
    .filter((path) => !lstatSync(join(folder, path)).isDirectory())
    .map(withForwardSlashes)
    .filter((path) => !LITTER.test(path));
}
