import type { Bytes } from './bytes.js';
import { invalidAudio } from './stream.js';

/** `opus` is Opus in Ogg or WebM. */
export type CompressedFormat = 'mp3' | 'flac' | 'opus';
type NeedsFfmpeg = 'M4A' | 'AAC' | 'Ogg' | 'WebM' | 'AIFF' | 'AMR' | 'CAF' | 'AU';
export type AudioFormat = 'wav' | CompressedFormat | NeedsFfmpeg;

export const hasOwnDecoder = (format: AudioFormat): format is CompressedFormat =>
  format === 'mp3' || format === 'flac' || format === 'opus';

const SIGNATURES: readonly (readonly [RegExp, AudioFormat])[] = [
  [/^(RIFF|RIFX|RF64|BW64)....WAVE/s, 'wav'],
  [/^fLaC/, 'flac'],
  [/^OggS.{24}OpusHead/s, 'opus'],
  [/^OggS/, 'Ogg'],
  [/^.E\xdf\xa3(?!.*A_(AAC|FLAC|VORBIS|PCM|MPEG)).*A_OPUS/s, 'opus'],
  [/^.E\xdf\xa3/s, 'WebM'],
  [/^....ftyp/s, 'M4A'],
  [/^FORM....AIF/s, 'AIFF'],
  [/^#!AMR/, 'AMR'],
  [/^caff/, 'CAF'],
  [/^\.snd/, 'AU'],
  [/^\xff[\xf0\xf1\xf8\xf9]/, 'AAC'],
  [/^\0*\xff[\xe2-\xe7\xf2-\xf7\xfa-\xfd]/, 'mp3'],
];

const HEAD_BYTES = 8192;

/** The bytes decide the format; a file's name often lies. */
export function detectFormat(bytes: Bytes): AudioFormat {
  const head = bytes.read(id3Length(bytes), HEAD_BYTES).toString('latin1');
  const format = SIGNATURES.find(([signature]) => signature.test(head))?.[1];
  if (format) return format;
  throw invalidAudio(bytes.name, describeOther(head));
}

function id3Length(bytes: Bytes): number {
  const tag = bytes.read(0, 10);
  if (tag.length < 10 || tag.toString('latin1', 0, 3) !== 'ID3') return 0;
  return 10 + tag.subarray(6).reduce((size, sevenBits) => size * 128 + sevenBits, 0);
}

function describeOther(head: string): string {
  if (head === '') return 'it is empty. Record or download it again.';
  if (head.startsWith('version https://git-lfs'))
    return 'it is a Git LFS pointer. Run "git lfs pull" to get the audio.';
  if (/^(\xef\xbb\xbf)?\s*[<{[]/.test(head)) {
    return 'it holds a web page or JSON, not audio, as a failed download does. Download it again.';
  }
  return 'it is not audio in a format hotato knows. Give it WAV, MP3, Opus, FLAC or M4A.';
}
