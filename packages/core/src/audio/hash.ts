import { createHash } from 'node:crypto';
import { findHashAhead } from '../ahead/read-ahead.js';
import { type AudioInput, hashBytes } from './bytes.js';

/** Of text or bytes that are at hand. */
export const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

/** The SHA-256 of a file, given by its path or as its bytes. */
export const hashFile = (input: AudioInput): string => findHashAhead(input) ?? hashBytes(input);
