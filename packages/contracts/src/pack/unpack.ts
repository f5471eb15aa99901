import { closeSync, constants, openSync, readSync } from 'node:fs';
import { decodeText, HotatoError, isRecord, parseJson, validate, withFile } from '@hotato/base';
import { sha256 } from '@hotato/core';
import type { Entry, ZipFile } from 'yauzl';
import { PARTS, parseContract } from '../contract.js';
import { validateSignature } from '../generated/validators.js';
import { type ArchiveMember, badPack, checkMembers, MANIFEST, MAX_MEMBERS } from './members.js';

export interface Unpacked {
  readonly id: string;
  /** What its folder is named for: the id, unless it was signed under another name. */
  readonly name: string;
  readonly files: ReadonlyMap<string, Buffer>;
}

/** The name comes from the pack, and must not lead anywhere. */
const PLAIN_FOLDER = /^([\p{L}\p{N}][\p{L}\p{N}_. -]*)\.hotato$/u;

/** Reads a pack and checks all of it. It writes nothing. */
export async function readPack(path: string): Promise<Unpacked> {
  const files = await readZip(path);
  const parseMember = (name: string): ReturnType<typeof parseJson> => {
    const content = files.get(name);
    if (!content) throw badPack(path, `it has no ${name}`);
    return parseJson(decodeText(content, `${path}/${name}`), `${path}/${name}`);
  };
  const hashes = parseMember(MANIFEST).value;
  files.delete(MANIFEST);
  if (!isRecord(hashes)) throw badPack(path, `${MANIFEST} does not map names to hashes`);
  for (const name of new Set([...files.keys(), ...Object.keys(hashes), PARTS.audio])) {
    const [content, shown] = [files.get(name), JSON.stringify(name)];
    if (!content) throw badPack(path, `${shown} is missing`);
    if (!Object.hasOwn(hashes, name)) throw badPack(path, `${shown} is not declared in its manifest`);
    if (hashes[name] !== sha256(content)) throw badPack(path, `${shown} does not match its hash`);
  }
  const { id } = parseContract(parseMember(PARTS.contract), path);
  const signed = files.has(PARTS.signature) ? validate(parseMember(PARTS.signature), validateSignature) : undefined;
  return { id, name: PLAIN_FOLDER.exec(signed?.value.terms.folder ?? '')?.[1] ?? id, files };
}

async function readZip(path: string): Promise<Map<string, Buffer>> {
  const { fromFdPromise }: typeof import('yauzl') = require('yauzl');
  const file = withFile('read', path, () => openSync(path, 'r'));
  try {
    // A folder opens like a file, and fails only when it is read.
    withFile('read', path, () => readSync(file, Buffer.alloc(1), 0, 1, 0));
    return await readMembers(await fromFdPromise(file, { strictFileNames: true }), path);
  } catch (error) {
    if (error instanceof HotatoError) throw error;
    throw badPack(path, `it is not a sound zip file (${(error as Error).message})`);
  } finally {
    closeSync(file);
  }
}

/** Sizes are checked as declared before anything is read, and the reader stops a member that outgrows its own. */
async function readMembers(zip: ZipFile, path: string): Promise<Map<string, Buffer>> {
  const entries: Entry[] = [];
  for await (const entry of zip.eachEntry()) if (entries.push(entry) > MAX_MEMBERS) break;
  checkMembers(path, entries.map(toMember), (problem) => badPack(path, problem));
  const files = new Map<string, Buffer>();
  for (const entry of entries) files.set(entry.fileName, await readMember(zip, entry));
  return files;
}

/** Joining the chunks at the end would hold the member twice. */
async function readMember(zip: ZipFile, entry: Entry): Promise<Buffer> {
  const content = Buffer.alloc(entry.uncompressedSize);
  let length = 0;
  for await (const chunk of await zip.openReadStreamPromise(entry)) length += (chunk as Buffer).copy(content, length);
  return content;
}

function toMember({ fileName, uncompressedSize, externalFileAttributes }: Entry): ArchiveMember {
  const type = (externalFileAttributes >>> 16) & constants.S_IFMT;
  const isFile = (type === 0 || type === constants.S_IFREG) && !fileName.endsWith('/');
  return { name: fileName, size: uncompressedSize, isFile };
}
