import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { HotatoError, withFile, writeFile } from '@hotato/base';
import { sha256 } from '@hotato/core';
import { unpackTar } from 'modern-tar';
import { packWithNpm } from './npm.js';
import { PINS, type PinnedPackage } from './pins.js';
import { checkInstall, findSpeechFolder, locatePinnedFile, nameFolder } from './store.js';

export interface InstallOptions {
  readonly pins?: readonly PinnedPackage[];
  /** Keeps npm from reading the working folder's .npmrc, where that is not to be trusted. */
  readonly ignoresProject?: boolean;
  /** Called before each download. */
  readonly onFetch?: (pin: PinnedPackage) => void;
}

export interface InstalledSpeech {
  readonly folder: string;
  readonly packages: readonly (Pick<PinnedPackage, 'name' | 'version' | 'licence'> & { wasFetched: boolean })[];
}

/** Fetches what is missing or damaged. Each file appears whole or not at all, so two installs may run at once. */
export async function installSpeech({
  pins = PINS,
  ignoresProject,
  onFetch,
}: InstallOptions = {}): Promise<InstalledSpeech> {
  const folder = findSpeechFolder();
  const wanted = pins.filter((pin) => checkInstall(folder, [pin]) !== 'installed');
  for (const pin of wanted) {
    const scratch = makeScratch(folder);
    try {
      onFetch?.(pin);
      await packWithNpm(pin, scratch, ignoresProject ? scratch : undefined);
      const files = await unpack(join(scratch, `${nameFolder(pin)}.tgz`), pin);
      if (pin.notice) writeFile(locatePinnedFile(folder, pin, 'LICENSE'), pin.notice);
      for (const [name, bytes] of files) writeFile(locatePinnedFile(folder, pin, name), bytes);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
  const packages = pins.map((pin) => {
    const { name, version, licence } = pin;
    return { name, version, licence, wasFetched: wanted.includes(pin) };
  });
  return { folder, packages };
}

/** It is inside the folder, so one that cannot be written is found before anything is downloaded. */
function makeScratch(folder: string): string {
  try {
    return withFile('write', folder, () => {
      mkdirSync(folder, { recursive: true });
      return mkdtempSync(join(folder, '.hotato-'));
    });
  } catch (error) {
    if (!(error instanceof HotatoError)) throw error;
    throw new HotatoError(error.code, `${error.message} HOTATO_SPEECH_DIR names another folder.`);
  }
}

/** The pinned files of a tarball, by the names that they are kept under. */
async function unpack(tarball: string, pin: PinnedPackage): Promise<[string, Buffer][]> {
  const files = Object.values(pin.files);
  const entries = await unpackTar(gunzipSync(readFileSync(tarball)), {
    strip: 1,
    filter: ({ name }) => files.some(({ path }) => path === name),
  });
  return files.map(({ path, name, sha256: expected }) => {
    const data = entries.find(({ header }) => header.name === path)?.data;
    if (data && sha256(data) === expected) return [name, Buffer.from(data)];
    throw new HotatoError(
      'tampered',
      `${path} in ${pin.name}@${pin.version} does not have the checksum that hotato expects, so that package was not installed. Check that your npm registry serves it unchanged.`,
    );
  });
}
