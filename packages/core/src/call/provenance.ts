import { basename } from 'node:path';
import { pathOf } from '../audio/bytes.js';
import { hashFile, sha256 } from '../audio/hash.js';
import type { Role } from '../speech/speech.js';
import { type Recording, ROLES } from './recording.js';
import type { Side } from './sides.js';

export interface SourceFile extends Pick<Side, 'sampleRate' | 'samples' | 'durationSec'> {
  readonly role: Role | 'stereo';
  /** The file's name without its folder, or null for bytes. */
  readonly name: string | null;
  readonly sha256: string;
}

/** Exactly which audio a result is about. */
export interface Provenance {
  /** The file's hash, or for two files the hash of their two hashes. */
  readonly sha256: string;
  readonly files: readonly SourceFile[];
}

export function computeProvenance({ sides }: Recording): Provenance {
  if (sides.caller.input === sides.agent.input) {
    const file = describe('stereo', sides.caller);
    return { sha256: file.sha256, files: [file] };
  }
  const files = ROLES.map((role) => describe(role, sides[role]));
  return { sha256: sha256(files.map((file) => file.sha256).join('')), files };
}

function describe(role: SourceFile['role'], { input, sampleRate, samples, durationSec }: Side): SourceFile {
  const path = pathOf(input);
  const name = path === undefined ? null : basename(path);
  return { role, name, sha256: hashFile(input), sampleRate, samples, durationSec };
}
