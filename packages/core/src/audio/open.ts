import { type AudioInput, withBytes, withOpenFile } from './bytes.js';
import { withDecoded } from './compressed/decoded.js';
import { detectFormat } from './format.js';
import { joinTracks } from './join-tracks.js';
import { type AudioStream, invalidAudio, MAX_HOURS, tooLong } from './stream.js';
import { readWav } from './wav/read.js';

/** Opens a recording in any supported format, for the length of `use`. */
export function withAudio<T>(input: AudioInput, use: (stream: AudioStream) => T): T {
  return withBytes(input, (bytes) => {
    const format = detectFormat(bytes);
    if (format === 'wav') return use(checked(readWav(bytes)));

    return withDecoded(input, format, ({ files, warnings }) => {
      const openRest = (tracks: AudioStream[]): T =>
        tracks.length < files.length
          ? withOpenFile(bytes.name, files[tracks.length] as number, (wav) => openRest([...tracks, readWav(wav)]))
          : use(checked({ ...joinTracks(tracks as [AudioStream]), warnings }));
      return openRest([]);
    });
  });
}

/** Such audio is decoded whole each time that it is opened, except inside `decodingOnce`. */
export const isCompressed = (input: AudioInput): boolean => withBytes(input, detectFormat) !== 'wav';

/** The length that a WAV's header gives. Other audio has none until it is decoded, and counts as 0. */
export function peekDurationSec(input: AudioInput): number {
  return withBytes(input, (bytes) => {
    if (detectFormat(bytes) !== 'wav') return 0;
    const { length, sampleRate } = readWav(bytes);
    return length / sampleRate;
  });
}

function checked(stream: AudioStream): AudioStream {
  const { name, length, sampleRate } = stream;
  if (length === 0) throw invalidAudio(name, 'it has a header but no audio. Record or download it again.');
  if (length / sampleRate > MAX_HOURS * 3600) throw tooLong(name);
  return stream;
}
