import { join, resolve } from 'node:path';
import { exists, HotatoError, readBytes, unconfined } from '@hotato/base';
import { sha256 } from '@hotato/core';
import envPaths from 'env-paths';
import { explainInstalling } from '#speech-host';
import { PINS, type PinnedFile, type PinnedPackage } from './pins.js';

export type InstallState = 'installed' | 'missing' | 'damaged';

/** Where the built-in engines are kept: one place for all of a user's projects. */
export function findSpeechFolder(): string {
  return resolve(process.env.HOTATO_SPEECH_DIR || join(envPaths('hotato', { suffix: '' }).cache, 'speech'));
}

/** As `npm pack` names its tarball. It holds the version, so releases with different pins can share the folder. */
export const nameFolder = ({ name, version }: PinnedPackage): string =>
  `${name.replace('@', '').replace('/', '-')}-${version}`;

export const locatePinnedFile = (folder: string, pin: PinnedPackage, name: string): string =>
  join(folder, nameFolder(pin), name);

function readChecked(folder: string, pin: PinnedPackage, file: PinnedFile): Buffer | 'missing' | 'damaged' {
  const path = locatePinnedFile(folder, pin, file.name);
  const bytes = unconfined(() => (exists(path) ? readBytes(path) : undefined));
  if (!bytes) return 'missing';
  return sha256(bytes) === file.sha256 ? bytes : 'damaged';
}

/** Reads every file, so it finds one that was cut short or changed. */
export function checkInstall(folder: string, pins: readonly PinnedPackage[] = PINS): InstallState {
  const faults = pins.flatMap((pin) =>
    Object.values(pin.files)
      .map((file) => readChecked(folder, pin, file))
      .filter((outcome) => typeof outcome === 'string'),
  );
  return faults.includes('damaged') ? 'damaged' : (faults[0] ?? 'installed');
}

/** The bytes of an installed file. Some of them are code, so none is used unchecked. */
export function readInstalled<Key extends string>(folder: string, pin: PinnedPackage<Key>, key: Key): Buffer {
  const outcome = readChecked(folder, pin, pin.files[key]);
  if (typeof outcome !== 'string') return outcome;
  const fault = outcome === 'missing' ? 'are not installed' : `in ${folder} are damaged`;
  throw new HotatoError('backend_unavailable', `The built-in speech engines ${fault}. ${explainInstalling()}`);
}
