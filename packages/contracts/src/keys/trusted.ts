import { AsyncLocalStorage } from 'node:async_hooks';
import { join } from 'node:path';
import {
  exists,
  HotatoError,
  isFolder,
  leadsToFolder,
  listFolder,
  quoteCommand,
  readBytes,
  unconfined,
} from '@hotato/base';
import { type PublicKey, toSigningKey } from './ed25519.js';
import { parsePublicKey, refusePrivateKey } from './key-file.js';
import { readSharedKey, type SharedKey } from './shared.js';

export interface TrustedKeys {
  /** As messages name it. */
  readonly folder: string;
  readonly keys: readonly (PublicKey & { readonly file: string })[];
  /** Whether a label record alone is refused. */
  readonly requiresSignedTerms: boolean;
}

/** What signatures are checked with. */
export interface Keys {
  readonly shared: SharedKey;
  readonly trusted: TrustedKeys | null;
}

/** The name of a file. It stands among the keys so that it is read from where they are, and guarded as they are. */
export const REQUIRE_SIGNED_TERMS = 'require-signed-terms.txt';

const NOTES = /^(readme|codeowners)\b|\.md$/i;

export const listKeyFiles = (folder: string): string[] =>
  listFolder(folder)
    .filter((entry) => !leadsToFolder(entry, join(folder, entry.name)))
    .map(({ name }) => name)
    .filter((name) => name !== REQUIRE_SIGNED_TERMS && !NOTES.test(name));

/** Refuses to find none, so that a wrong path cannot switch the check off. `shown` names a folder that is a copy. */
export function readTrustedKeys(folder: string, shown = folder): TrustedKeys {
  if (!isFolder(folder))
    throw new HotatoError('usage_error', `${shown} is a file, not a folder of public keys. Name its folder.`);
  const keys = listKeyFiles(folder).map((name) => {
    const file = join(shown, name);
    return { ...parsePublicKey(readBytes(join(folder, name)), file), file };
  });
  if (keys.length > 0) return { folder: shown, keys, requiresSignedTerms: exists(join(folder, REQUIRE_SIGNED_TERMS)) };
  throw new HotatoError(
    'missing_input',
    `${shown} holds no public keys, so no signature could be trusted. Add yours with ${quoteCommand('keys export FOLDER')}.`,
  );
}

/** Raw bytes do not say which half of a key they are, so a private one may show only when its signature is met. */
export function findTrustedKey(trusted: TrustedKeys | null, keyId: string | null): PublicKey | undefined {
  const found = trusted?.keys.find(({ id }) => id === keyId);
  const leaked = found ? undefined : trusted?.keys.find(({ bytes }) => toSigningKey(bytes).id === keyId);
  if (leaked) throw refusePrivateKey(leaked.file);
  return found;
}

const scope = new AsyncLocalStorage<TrustedKeys | null>();

/** Every contract that `work` verifies, by whatever way it is reached, is held to `trusted`. Null asks for no signature. */
export const withTrustedKeys = <T>(trusted: TrustedKeys | null, work: () => T): T => scope.run(trusted, work);

/** Those of `withTrustedKeys`, or else of the environment. */
export function findTrustedKeys(): TrustedKeys | null {
  const [given, folder] = [scope.getStore(), process.env.HOTATO_TRUSTED_KEYS];
  if (given !== undefined || folder === undefined) return given ?? null;
  if (folder.trim() !== '') return unconfined(() => readTrustedKeys(folder));
  throw new HotatoError(
    'missing_input',
    'HOTATO_TRUSTED_KEYS is set but empty, so no signature would be checked. Give it the folder of public keys, or unset it.',
  );
}

export const readKeys = (trusted = findTrustedKeys()): Keys => ({ shared: readSharedKey(), trusted });

/** For asking only whether a contract is whole. */
export const NO_KEYS: Keys = { shared: null, trusted: null };
