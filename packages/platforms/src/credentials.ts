import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { readJson, validate, withFile, writeJson } from '@hotato/base';
import type { Credentials, CredentialsFile, Platform } from '@hotato/schema';
import { validateCredentials } from './generated/validators.js';

export const credentialsPath = (): string => join(homedir(), '.hotato', 'credentials.json');

export function readCredentials(): CredentialsFile {
  const path = credentialsPath();
  return existsSync(path) ? validate(readJson(path), validateCredentials).value : {};
}

export function storeCredentials(platform: Platform, credentials: Credentials): void {
  write({ ...readCredentials(), [platform]: credentials });
}

/** False if there were none. */
export function forgetCredentials(platform: Platform): boolean {
  const { [platform]: stored, ...others } = readCredentials();
  if (stored) write(others);
  return stored !== undefined;
}

function write(store: CredentialsFile): void {
  const path = credentialsPath();
  withFile('write', path, () => mkdirSync(dirname(path), { recursive: true, mode: 0o700 }));
  writeJson(path, store, 0o600);
}
