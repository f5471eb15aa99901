import { basename, join, resolve } from 'node:path';
import { exists, isRecord, readData, readJson, readWithUnixLineEnds, validate } from '@hotato/base';
import { resolveWritten } from '@hotato/conversation';
import { sha256 } from '@hotato/core';
import type { ContractFile, SignatureFile } from '@hotato/schema';
import { quoteUpdate } from '../commands.js';
import { PARTS } from '../contract.js';
import { validateSignature } from '../generated/validators.js';
import { isSignedBy, type SigningKey, toPublicKey } from '../keys/ed25519.js';
import { findTrustedKey, type TrustedKeys } from '../keys/trusted.js';
import { computeDigest } from './digest.js';
import { toPythonJson } from './python-json.js';
import type { Checked } from './signature.js';

type Terms = SignatureFile['terms'];

const SCHEMA = 'hotato.signature.v1';
const adviseSigningAgain = (folder: string): string =>
  `Restore it from version control or, if the change is meant, sign it with ${quoteUpdate(folder)}.`;

const CHANGES: Readonly<Record<keyof Terms, (signed: Terms) => string>> = {
  folder: ({ folder }) => `It was signed as ${folder}, so it was renamed, or copied over another contract.`,
  id: ({ id }) => `It was signed with the id ${JSON.stringify(id)}.`,
  seal: () => 'It was changed and sealed again after it was signed.',
  onset_sec: ({ onset_sec: onset }) => `It was signed with its onset at ${onset} s.`,
  assertions_sha256: () => 'Its assertions, or a policy pack that they read, changed after it was signed.',
  trace_sha256: () => `${PARTS.trace} was added, changed or removed after it was signed.`,
};

/** The message of a label record is 64 hex digits, so neither signature can pass for the other. */
const toMessage = (terms: Terms): string => `${SCHEMA}\n${toPythonJson(terms)}`;

/** All that decides a contract's verdict: its seal, and what the seal leaves out. */
export function readTerms(folder: string, file: ContractFile): Terms {
  const { assertions = null } = file;
  const packs = listPacks(assertions).map((path) => hashData(resolveWritten(folder, path)));
  return {
    folder: basename(resolve(folder)).normalize(),
    id: file.id,
    seal: computeDigest(file),
    onset_sec: file.event.onset_sec,
    assertions_sha256: assertions === null ? null : sha256(toPythonJson([assertions, packs])),
    trace_sha256: hashText(join(folder, PARTS.trace)),
  };
}

/** At any depth, since one assertion may hold others. */
function listPacks(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(listPacks);
  if (!isRecord(value)) return [];
  const own = value.kind === 'policy' && typeof value.pack_path === 'string' ? [value.pack_path] : [];
  return [
    ...own,
    ...Object.keys(value)
      .sort()
      .flatMap((key) => listPacks(value[key])),
  ];
}

/** Of what it says, so that a formatter or a comment changes nothing. */
const hashData = (path: string): string | null => (exists(path) ? sha256(toPythonJson(readData(path).value)) : null);

/** Without the last line ending, which an editor may add. */
function hashText(path: string): string | null {
  if (!exists(path)) return null;
  const bytes = readWithUnixLineEnds(path);
  return sha256(bytes.at(-1) === 0x0a ? bytes.subarray(0, -1) : bytes);
}

/** The text of signature.json. */
export function signTerms(terms: Terms, key: SigningKey): string {
  const file: SignatureFile = {
    schema: SCHEMA,
    algorithm: 'ed25519',
    public_key: key.bytes.toString('hex'),
    terms,
    signature: key.sign(toMessage(terms)),
  };
  return `${toPythonJson(file, '  ')}\n`;
}

export const hasSignedTerms = (folder: string): boolean => exists(join(folder, PARTS.signature));

/** The file holds its public key, so a signature that no longer fits shows on every machine. That key earns no trust. */
export function checkSignedTerms(folder: string, file: ContractFile, trusted: TrustedKeys | null): Checked | undefined {
  if (!hasSignedTerms(folder)) return undefined;
  const signed = validate(readJson(join(folder, PARTS.signature)), validateSignature).value;
  const key = toPublicKey(Buffer.from(signed.public_key, 'hex'));
  if (!isSignedBy(key, toMessage(signed.terms), signed.signature))
    return {
      fault: {
        reason: `${PARTS.signature} was not signed by the key that it holds.`,
        nextStep: adviseSigningAgain(folder),
      },
    };
  const terms = readTerms(folder, file);
  const changed = (Object.keys(CHANGES) as (keyof Terms)[]).find((name) => terms[name] !== signed.terms[name]);
  if (changed) return { fault: { reason: CHANGES[changed](signed.terms), nextStep: adviseSigningAgain(folder) } };
  const isChecked = findTrustedKey(trusted, key.id)?.bytes.equals(key.bytes) ?? false;
  return { signature: { algorithm: 'ed25519', keyId: key.id, reviewer: null, covers: 'seal', isChecked } };
}
