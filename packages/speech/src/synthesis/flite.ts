import { ConsoleStdout, File, OpenFile, PreopenDirectory, WASI } from '@bjorn3/browser_wasi_shim';
import { readTracks, type Track, withAudio } from '@hotato/core';
import { FLITE } from '../install/pins.js';
import { readInstalled } from '../install/store.js';

export interface LineToSpeak {
  readonly text: string;
  readonly voice: string;
  readonly speakingRate: number;
}

/** Speaks one line of ASCII, at 16 kHz. */
export type Flite = (line: LineToSpeak) => Float32Array;

/** Each voice has a pace of its own, which a stretch on the command line replaces. */
const OWN_STRETCH: Readonly<Record<string, number>> = { kal16: 1.1 };

/** The program sees one folder, which is in memory. It starts afresh for each line, so its noise source does too. */
export async function loadFlite(folder: string): Promise<Flite> {
  const program = await WebAssembly.compile(readInstalled(folder, FLITE, 'wasm') as BufferSource);
  return ({ text, voice, speakingRate }) => {
    const wav = new File([]);
    const stretch = (OWN_STRETCH[voice] ?? 1) / speakingRate;
    const ignored = new ConsoleStdout(() => {});
    const wasi = new WASI(
      ['flite', '-voice', voice, '--setf', `duration_stretch=${stretch}`, '-t', text, '-o', 'line.wav'],
      [],
      [new OpenFile(new File([])), ignored, ignored, new PreopenDirectory('.', new Map([['line.wav', wav]]))],
      { debug: false },
    );
    const instance = new WebAssembly.Instance(program, { wasi_snapshot_preview1: wasi.wasiImport });
    wasi.start(instance as Parameters<WASI['start']>[0]);
    const [track] = withAudio(wav.data, (stream) => readTracks(stream, [0])) as [Track];
    return track.samples;
  };
}
