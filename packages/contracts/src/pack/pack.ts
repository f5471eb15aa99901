import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { HotatoError, withFile } from '@hotato/base';
import { sha256 } from '@hotato/core';
import type { Contract } from '../contract.js';
import { NO_KEYS } from '../keys/trusted.js';
import { toPythonJson } from '../seal/python-json.js';
import { refuseUntrusted } from '../seal/trust.js';
import { type ArchiveMember, checkMembers, MANIFEST } from './members.js';

/** A zip of a contract's folder. The same files give the same bytes, on any machine and at any time. */
export async function packContract(contract: Contract): Promise<Buffer> {
  const { folder } = contract;
  refuseUntrusted(contract, NO_KEYS);
  const members = withFile('read', folder, () => listMembers(folder, '')).sort((a, b) => (a.name < b.name ? -1 : 1));
  checkMembers(
    folder,
    [{ name: MANIFEST, size: 0, isFile: true }, ...members],
    (problem) => new HotatoError('invalid_file', `${folder} cannot be packed: ${problem}. Replace or remove it.`),
  );
  const read = (path: string): Buffer => withFile('read', path, () => readFileSync(path));
  const files = members.map(({ name }) => [name, read(join(folder, name))] as const);
  const hashes = Object.fromEntries(files.map(([name, content]) => [name, sha256(content)]));
  return zip([[MANIFEST, Buffer.from(`${toPythonJson(hashes, '  ')}\n`)], ...files]);
}

/** Hidden files are the system's, not the contract's. An old pack or manifest would be packed into the new one. */
function listMembers(root: string, inside: string): ArchiveMember[] {
  return readdirSync(join(root, inside))
    .map((name) => posix.join(inside, name))
    .filter((name) => !/(^|\/)\.|\.hotato\.pack$/.test(name) && name !== MANIFEST)
    .flatMap((name) => {
      const stats = lstatSync(join(root, name));
      return stats.isDirectory() ? listMembers(root, name) : { name, size: stats.size, isFile: stats.isFile() };
    });
}

function zip(files: readonly (readonly [string, Buffer])[]): Promise<Buffer> {
  const { ZipFile }: typeof import('yazl') = require('yazl');
  const archive = new ZipFile();
  // A zip's times are local, and deflate's output varies with the version of zlib.
  const fixed = { mtime: new Date(1980, 0, 1), forceDosTimestamp: true, mode: 0o100644, compress: false };
  for (const [name, content] of files) archive.addBuffer(content, name, fixed);
  archive.end();
  return buffer(archive.outputStream);
}
