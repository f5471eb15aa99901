import { join } from 'node:path';
import { exists, HotatoError, isRecord, readJson, writeJson } from '@hotato/base';
import { hashFile, type Side, type Span, sha256 } from '@hotato/core';
import type { Recognition } from './engine.js';

export const DEFAULT_CACHE = '.hotato/transcript-cache';

/** The words are a caller's own. */
const OWNER_ONLY = 0o600;

interface Subject {
  readonly side: Side;
  readonly windows: readonly Span[];
  readonly engine: string;
}

/** The file for one party's words. Its name changes with the audio, with how that was cut, and with the engine. */
export function toCachePath(folder: string, { side, windows, engine }: Subject): string {
  return join(folder, `${sha256(JSON.stringify([hashFile(side.input), side.channel, windows, engine]))}.json`);
}

/** A file that is damaged counts as none, and is written again. */
export function recallWords(path: string, count: number): Recognition[] | undefined {
  try {
    const stored: unknown = exists(path) ? readJson(path).value : undefined;
    return Array.isArray(stored) && stored.length === count && stored.every(isRecognition) ? stored : undefined;
  } catch (error) {
    if (error instanceof HotatoError && error.code === 'invalid_file') return undefined;
    throw error;
  }
}

export function storeWords(path: string, recognitions: readonly Recognition[]): void {
  writeJson(path, recognitions, OWNER_ONLY);
}

const isWord = (word: unknown): boolean =>
  isRecord(word) && typeof word.text === 'string' && Number.isFinite(word.start) && Number.isFinite(word.end);

const isRecognition = (value: unknown): value is Recognition =>
  isRecord(value) && typeof value.text === 'string' && Array.isArray(value.words) && value.words.every(isWord);
