import { createPublicKey } from 'node:crypto';
import { basename } from 'node:path';
import { decodeText, HotatoError, quoteCommand } from '@hotato/base';
import { KEY_BYTES, type PublicKey, toPublicKey, toRawBytes, toSigningKey } from './ed25519.js';

export const PRIVATE_SUFFIX = '.ed25519';

const adviseExport = (): string => `Have its owner write it again with ${quoteCommand('keys export')}.`;
/** A real key is random. Anyone can sign for a placeholder such as all zeros. */
const MIN_DISTINCT_BYTES = 8;

export const refusePrivateKey = (name: string): HotatoError =>
  new HotatoError(
    'invalid_file',
    `${name} is a private key, so whoever has read it can sign. Delete it, make another with ${quoteCommand('keys create')}, and share that one with ${quoteCommand('keys export')}.`,
  );

/** Reads PEM, hex or raw bytes. The id comes from the key, and `name` is only for messages. */
export function parsePublicKey(content: Buffer, name: string): PublicKey {
  const refuse = (problem: string): HotatoError =>
    new HotatoError('invalid_file', `${name} ${problem}. ${adviseExport()}`);
  const text = readAsText(content);
  if (name.endsWith(PRIVATE_SUFFIX) || text?.includes('PRIVATE KEY')) throw refusePrivateKey(name);
  const bytes = text === undefined ? restoreRawKey(content) : parseWrittenKey(text);
  if (!bytes && text === undefined)
    throw refuse(
      `has ${content.length} bytes, and a raw key has ${KEY_BYTES}, so git or an editor may have changed it`,
    );
  if (!bytes || new Set(bytes).size < MIN_DISTINCT_BYTES)
    throw refuse(`is not an Ed25519 public key as PEM, as 64 hex digits or as ${KEY_BYTES} raw bytes`);
  if (basename(name).includes(toSigningKey(bytes).id)) throw refusePrivateKey(name);
  return toPublicKey(bytes);
}

/** Undefined unless it is plain text, which 32 random bytes never are. */
function readAsText(content: Buffer): string | undefined {
  try {
    const text = decodeText(content, 'the key');
    return /^[\t\n\r -~]*$/.test(text) || text.includes('-----BEGIN') ? text.trim() : undefined;
  } catch {
    return undefined;
  }
}

function parseWrittenKey(text: string): Buffer | undefined {
  if (/^[\da-f]{64}$/i.test(text)) return Buffer.from(text, 'hex');
  // Of several keys, Node would read the first alone.
  if (text.match(/-----BEGIN /g)?.length !== 1) return undefined;
  try {
    const key = createPublicKey(text.replace(/\r\n?/g, '\n'));
    return key.asymmetricKeyType === 'ed25519' ? toRawBytes(key) : undefined;
  } catch {
    return undefined;
  }
}

/** Undoes an editor's last newline and git's CRLF, if that can be done in only one way. */
export function restoreRawKey(content: Buffer): Buffer | undefined {
  if (content.length === KEY_BYTES) return content;
  const saved = content.toString('latin1');
  const candidates = [saved, saved.replaceAll('\r\n', '\n')]
    .flatMap((each) => [each, each.replace(/\n$/, ''), each.replace(/\r\n$/, '')])
    .filter(({ length }) => length === KEY_BYTES);
  return new Set(candidates).size === 1 ? Buffer.from(candidates[0] as string, 'latin1') : undefined;
}
