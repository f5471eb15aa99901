import { randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { exists, HotatoError, listFolder, quoteCommand, readBytes, withFile, writeFile } from '@hotato/base';
import { KEY_BYTES, type SigningKey, toSigningKey } from './ed25519.js';
import { PRIVATE_SUFFIX, restoreRawKey } from './key-file.js';

/** A key that this user can sign with. */
export interface OwnKey extends SigningKey {
  readonly file: string;
}

const inHome = (...parts: string[]): string => join(homedir(), '.hotato', ...parts);

const SIGN_BY_DEFAULT = 'sign-by-default';

/** A key that was made for the Python tool's label records does not by itself change what a command writes. */
export const signsByDefault = (): boolean => exists(inHome(SIGN_BY_DEFAULT));

/** It returns false if that was so already. */
export function signByDefault(): boolean {
  if (signsByDefault()) return false;
  writeFile(
    inHome(SIGN_BY_DEFAULT),
    'While this file is here, hotato signs the contracts that you create or update.\n',
  );
  return true;
}

export function createKey(): OwnKey & { readonly publicFile: string } {
  const secret = randomBytes(KEY_BYTES);
  const key = toSigningKey(secret);
  const [file, publicFile] = [inHome('keys', key.id + PRIVATE_SUFFIX), inHome('trust', `${key.id}.pub`)];
  // The public half goes first, so that a fault leaves no key that signs and that nobody was told of.
  writeFile(publicFile, key.bytes);
  withFile('write', file, () => {
    mkdirSync(inHome('keys'), { recursive: true, mode: 0o700 });
    writeFileSync(file, secret, { mode: 0o600, flag: 'wx' });
  });
  return { ...key, file, publicFile };
}

export function listOwnKeys(): OwnKey[] {
  const entries = exists(inHome('keys')) ? listFolder(inHome('keys')) : [];
  const keys = entries.filter(({ name }) => name.endsWith(PRIVATE_SUFFIX)).map(({ name }) => readOwnKey(name));
  return [...new Map(keys.map((key) => [key.id, key])).values()];
}

function readOwnKey(name: string): OwnKey {
  const file = inHome('keys', name);
  const secret = restoreRawKey(readBytes(file));
  if (secret) return { ...toSigningKey(secret), file };
  throw new HotatoError(
    'invalid_file',
    `${file} is not a private key of ${KEY_BYTES} raw bytes. Restore it, or move it out of that folder.`,
  );
}

/** An empty variable counts as unset. */
export const readChosenKeyId = (): string | undefined =>
  process.env.HOTATO_SIGN_KEY_ID?.trim().toLowerCase() || undefined;

/** The key to sign with, or undefined if this user has none. */
export function findOwnKey(): OwnKey | undefined {
  const [keys, chosen] = [listOwnKeys(), readChosenKeyId()];
  if (chosen === undefined && keys.length <= 1) return keys[0];
  const key = keys.find(({ id }) => id === chosen);
  if (key) return key;
  // The value is not shown, since it may be the key itself.
  const problem =
    chosen === undefined
      ? `There are ${keys.length} keys in ${inHome('keys')}, and nothing says which signs.`
      : `HOTATO_SIGN_KEY_ID names no key in ${inHome('keys')}.`;
  const next =
    keys.length > 0
      ? `Set HOTATO_SIGN_KEY_ID to ${keys.map(({ id }) => id).join(' or ')}.`
      : 'Unset it, or put the key there.';
  throw new HotatoError('usage_error', `${problem} ${next}`);
}

export function requireOwnKey(): OwnKey {
  const key = findOwnKey();
  if (key) return key;
  throw new HotatoError(
    'missing_input',
    `There is no key in ${inHome('keys')}. Make one with ${quoteCommand('keys create')}.`,
  );
}
