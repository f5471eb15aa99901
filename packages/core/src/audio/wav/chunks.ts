import type { Bytes } from '../bytes.js';
import { cutOffWarning, invalidAudio } from '../stream.js';
import { isSyntheticMark, MARK_BYTES, syntheticWarning } from './synthetic.js';

export interface WavChunks {
  readonly bigEndian: boolean;
  readonly format: DataView;
  readonly dataStart: number;
  readonly dataSize: number;
  readonly warnings: readonly string[];
}

const MAX_CHUNKS = 10_000;
const FORMAT_BYTES = 40;
/** Writers that cannot seek back leave 0, or a length at or just under 2 or 4 GiB. */
const isPlaceholder = (size: number): boolean =>
  size === 0 || ((size + 0x10000) % 2 ** 31 <= 0x10000 && size > 2 ** 30);

export function findChunks(bytes: Bytes): WavChunks {
  const bigEndian = bytes.read(0, 4).toString('latin1') === 'RIFX';
  let format: DataView | undefined;
  let longDataSize: number | undefined;
  let marks: string[] = [];
  let data: Pick<WavChunks, 'dataStart' | 'dataSize' | 'warnings'> | undefined;

  for (let at = 12, count = 0; count < MAX_CHUNKS; count++) {
    const chunk = chunkAt(bytes, at, bigEndian);
    if (!chunk) break;
    const body = at + 8;
    if (chunk.id === 'ds64' && body + 16 <= bytes.size)
      longDataSize = Number(bytes.read(body + 8, 8).readBigUInt64LE());
    if (chunk.id === 'fmt ')
      format = new DataView(Uint8Array.from(bytes.read(body, Math.min(chunk.size, FORMAT_BYTES))).buffer);
    if (chunk.id === 'LIST' && isSyntheticMark(bytes.read(body, MARK_BYTES))) marks = [syntheticWarning(bytes.name)];
    if (chunk.id === 'data') {
      const declared = chunk.size === 0xffffffff ? (longDataSize ?? chunk.size) : chunk.size;
      data = { dataStart: body, ...measureData(bytes, body, declared, bigEndian) };
    }
    if (format && data) return { bigEndian, format, ...data, warnings: [...marks, ...data.warnings] };
    at = nextChunk(bytes, body + chunk.size);
  }
  throw invalidAudio(
    bytes.name,
    `its WAV header has no ${format ? 'data' : 'format'} chunk. Export or download it again.`,
  );
}

function chunkAt(bytes: Bytes, at: number, bigEndian: boolean): { id: string; size: number } | undefined {
  const header = bytes.read(at, 8);
  if (header.length < 8) return undefined;
  return { id: header.toString('latin1', 0, 4), size: bigEndian ? header.readUInt32BE(4) : header.readUInt32LE(4) };
}

/** A chunk of odd length should be followed by a zero byte, which some writers leave out. */
function nextChunk(bytes: Bytes, end: number): number {
  return bytes.read(end, 1)[0] === 0 ? end + 1 : end;
}

function measureData(
  bytes: Bytes,
  start: number,
  declared: number,
  bigEndian: boolean,
): Pick<WavChunks, 'dataSize' | 'warnings'> {
  const present = bytes.size - start;
  if (declared > present)
    return { dataSize: present, warnings: isPlaceholder(declared) ? [] : [cutOffWarning(bytes.name)] };
  if (isTrailer(bytes, start + declared, bigEndian)) return { dataSize: declared, warnings: [] };
  const understated = `${bytes.name} holds more audio than it declares, as an unfinished recording does. All of it was scored.`;
  return { dataSize: present, warnings: isPlaceholder(declared) ? [] : [understated] };
}

/** Whether what follows the declared audio is metadata or padding, and not more audio. */
function isTrailer(bytes: Bytes, end: number, bigEndian: boolean): boolean {
  if (bytes.size - end < 512) return true;
  const at = nextChunk(bytes, end);
  const chunk = chunkAt(bytes, at, bigEndian);
  if (!chunk) return true;
  return /^(ID3|TAG|APET)/.test(chunk.id) || (/^[\w ]{4}$/.test(chunk.id) && at + 8 + chunk.size <= bytes.size + 1);
}
