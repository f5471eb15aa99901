import { closeSync, mkdtempSync, openSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { scratchFolder, sum, withFile } from '@hotato/base';
import { DECODER_BUNDLES } from '#programs';
import { type AudioInput, nameOf, pathOf, withBytes } from '../bytes.js';
import { type AudioFormat, detectFormat, hasOwnDecoder } from '../format.js';
import { cutOffWarning, tooLong } from '../stream.js';
import { type Conversion, type DecoderReport, runAndWait, trackPath, undecodable } from './conversion.js';
import { decodeWithFfmpeg } from './ffmpeg.js';

/**
 * A compressed recording as one WAV for each track. The files are open and already deleted, so a process that is killed
 * leaves no audio behind. It is plain data, and any thread may read or close it.
 */
export interface Decoded {
  readonly input: AudioInput;
  readonly files: readonly number[];
  readonly bytes: number;
  readonly folder: string;
  readonly warnings: readonly string[];
}

type Format = Exclude<AudioFormat, 'wav'>;

let held: Map<AudioInput, Decoded> | undefined;

/** In `work`, no recording is decoded twice, and none of `ahead` at all. Those stay open. */
export function decodingOnce<T>(work: () => T, ahead: readonly Decoded[] = []): T {
  const outer = held;
  const before = [...(outer?.values() ?? []), ...ahead];
  held = new Map(before.map((decoded) => [decoded.input, decoded]));
  try {
    return work();
  } finally {
    for (const decoded of held.values()) if (!before.includes(decoded)) closeDecoded(decoded);
    held = outer;
  }
}

export function withDecoded<T>(input: AudioInput, format: Format, use: (decoded: Decoded) => T): T {
  if (!held) return decodingOnce(() => withDecoded(input, format, use));
  const decoded = held.get(input) ?? decode(input, format);
  held.set(input, decoded);
  return use(decoded);
}

export function closeDecoded({ files, folder }: Pick<Decoded, 'files' | 'folder'>): void {
  for (const file of files) closeSync(file);
  rmSync(folder, { recursive: true, force: true });
}

/**
 * As `decodingOnce`, but `paths` are decoded first on this thread, which spares a process for each. They are handed back
 * open. Jest cannot load the decoders, so this is for hotato's own threads.
 */
export async function decodingHere<T>(paths: readonly string[], work: () => T): Promise<[T, Decoded[]]> {
  const decoded = await decodeAhead(paths);
  try {
    return [decodingOnce(work, decoded), decoded];
  } catch (error) {
    decoded.forEach(closeDecoded);
    throw error;
  }
}

/** It skips a file that fails, since opening that one says why. */
async function decodeAhead(paths: readonly string[]): Promise<Decoded[]> {
  const all: Decoded[] = [];
  for (const path of new Set(paths)) {
    let folder: string | undefined;
    try {
      const format = withBytes(path, detectFormat);
      if (!DECODER_BUNDLES || !hasOwnDecoder(format)) continue;
      const { decodeFile }: typeof import('./decode-file.mjs') = require(DECODER_BUNDLES.module);
      folder = makeFolder();
      all.push(openTracks(path, format, folder, await decodeFile(format, resolve(path), folder)));
    } catch {
      if (folder) closeDecoded({ files: [], folder });
    }
  }
  return all;
}

const makeFolder = (): string =>
  withFile('write', scratchFolder(), () => mkdtempSync(join(scratchFolder(), '.hotato-')));

function decode(input: AudioInput, format: Format): Decoded {
  const folder = makeFolder();
  try {
    const path = pathOf(input);
    const from = path === undefined ? join(folder, 'input') : resolve(path);
    if (path === undefined) withBytes(input, (bytes) => writeFileSync(from, bytes.read(0, bytes.size)));
    const conversion = { name: nameOf(input), from, to: folder };
    const report =
      DECODER_BUNDLES && hasOwnDecoder(format)
        ? decodeInChild(DECODER_BUNDLES.program, format, conversion)
        : decodeWithFfmpeg(format, conversion);
    return openTracks(input, format, folder, report);
  } catch (error) {
    closeDecoded({ files: [], folder });
    throw error;
  }
}

/** The decoders are asynchronous ES modules. A child process lets Jest use them, and keeps matchers synchronous. */
function decodeInChild(program: string, format: string, { name, from, to }: Conversion): DecoderReport {
  const { status, stdout } = runAndWait(process.execPath, [program, format, from, to]);
  if (status !== 0) throw undecodable(name, format);
  return JSON.parse(stdout.trim().split('\n').at(-1) as string) as DecoderReport;
}

function openTracks(input: AudioInput, format: Format, folder: string, report: DecoderReport): Decoded {
  const name = nameOf(input);
  if (report.isTooLong) throw tooLong(name);
  if (report.tracks === 0) throw undecodable(name, format);
  const paths = Array.from({ length: report.tracks }, (_, track) => trackPath(folder, track));
  const bytes = sum(paths.map((path) => statSync(path).size));
  const files = paths.map((path) => openSync(path, 'r'));
  for (const path of paths) rmSync(path);
  const damage = `Parts of ${name} could not be decoded, so times after them may be early. Fetch it again.`;
  const warnings = report.cutOff ? [cutOffWarning(name)] : report.damaged ? [damage] : [];
  return { input, files, bytes, folder, warnings };
}
