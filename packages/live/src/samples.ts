import { type OptionRule, wholeNumberBetween } from '@hotato/base';
import { FULL_SCALE, WAV_HEADER_BYTES, wavHeader } from '@hotato/core';

export { copyPadded, FULL_SCALE, toPcm } from '@hotato/core';

export const LINE_FRAMES_PER_SEC = 50;

export const SAMPLE_RATE: OptionRule = {
  accepts: (value) => wholeNumberBetween(8000, 48_000).accepts(value) && (value as number) % LINE_FRAMES_PER_SEC === 0,
  wanted: 'a rate in hertz from 8000 to 48000 that is a multiple of 50',
};

export function measurePower(samples: Float32Array | Int16Array): number {
  let sum = 0;
  for (let i = 0; i < samples.length; i++) sum += (samples[i] as number) ** 2;
  return sum / samples.length;
}

export const levelDb = (samples: Float32Array | Int16Array): number => 10 * Math.log10(measurePower(samples));

const BLOCK = 1 << 14;

/** One party's side of a call, which grows as the call goes on. What was never written is silence. */
export class Tape {
  /** In blocks, so that a long call is never copied, and another thread can be handed them. */
  constructor(readonly blocks: (Int16Array<ArrayBuffer> | undefined)[] = []) {}

  write(pcm: Int16Array, at: number): void {
    for (let done = 0; done < pcm.length; ) {
      const [index, offset] = [Math.floor((at + done) / BLOCK), (at + done) % BLOCK];
      const part = pcm.subarray(done, done + BLOCK - offset);
      this.blocks[index] ??= new Int16Array(BLOCK);
      this.blocks[index].set(part, offset);
      done += part.length;
    }
  }

  read(from: number, to: number): Float32Array {
    const samples = new Float32Array(to - from);
    for (let at = Math.max(0, from); at < to; at++)
      samples[at - from] = (this.blocks[Math.floor(at / BLOCK)]?.[at % BLOCK] ?? 0) / FULL_SCALE;
    return samples;
  }
}

/** A finished word dies away, and its last audio is quieter than this. */
const MID_SOUND_BELOW_PEAK_DB = 20;
const LAST_SOUND_SEC = 0.01;

/** Whether the audio just before `atSec` is still near the level of speech. */
export function isMidSound(tape: Tape, atSec: number, sampleRate: number, peakDb: number): boolean {
  const last = tape.read(Math.round((atSec - LAST_SOUND_SEC) * sampleRate), Math.round(atSec * sampleRate));
  return levelDb(last) > peakDb - MID_SOUND_BELOW_PEAK_DB;
}

/** A sound is over once it is this far below speech, or this near the background. */
const OVER = { belowPeakDb: 45, aboveFloorDb: 10 };
/** A voice that dies away falls less than this in its last instant. */
const MIN_DROP_DB = 12;
/** And it is this much softer than it was just before. */
const DECAY_DB = 4;
const EDGE_SEARCH_SEC = 0.12;
const FLOOR_SEC = 0.08;
const INSTANT_SEC = 0.001;

/**
 * Whether a voice that ends at about `nearSec` stops in mid-sound, though silence or a background goes on after it.
 * It is undefined for a soft sound that ends with no decay, which may be either.
 */
export function breaksOffNear(tape: Tape, nearSec: number, sampleRate: number, peakDb: number): boolean | undefined {
  const levelBefore = (atSec: number, lengthSec: number): number =>
    levelDb(tape.read(Math.round((atSec - lengthSec) * sampleRate), Math.round(atSec * sampleRate)));
  const floorDb = levelBefore(nearSec + EDGE_SEARCH_SEC + FLOOR_SEC, FLOOR_SEC);
  const overDb = Math.max(peakDb - OVER.belowPeakDb, floorDb + OVER.aboveFloorDb);
  for (let atSec = nearSec + EDGE_SEARCH_SEC; atSec > nearSec - EDGE_SEARCH_SEC; atSec -= INSTANT_SEC) {
    if (levelBefore(atSec, INSTANT_SEC) <= overDb) continue;
    const lastDb = levelBefore(atSec, LAST_SOUND_SEC);
    if (isMidSound(tape, atSec, sampleRate, peakDb) && lastDb > overDb + MIN_DROP_DB) return true;
    const isDecaying = levelBefore(atSec - LAST_SOUND_SEC, LAST_SOUND_SEC) > lastDb + DECAY_DB;
    return isDecaying || lastDb < overDb + MIN_DROP_DB / 2 ? false : undefined;
  }
  return false;
}

/** The first `length` samples of each tape, as the channels of a WAV. */
export function toWav(tapes: readonly Tape[], length: number, sampleRate: number): Buffer {
  const channels = tapes.length;
  const wav = Buffer.alloc(WAV_HEADER_BYTES + 2 * channels * length);
  wav.set(wavHeader({ encoding: 'pcm16', sampleRate, channels }, wav.length - WAV_HEADER_BYTES));
  const pcm = new Int16Array(wav.buffer, WAV_HEADER_BYTES, channels * length);
  for (const [channel, { blocks }] of tapes.entries()) {
    for (const [index, block] of blocks.entries()) {
      const count = block ? Math.min(BLOCK, length - index * BLOCK) : 0;
      for (let at = 0; at < count; at++) pcm[(index * BLOCK + at) * channels + channel] = block?.[at] as number;
    }
  }
  return wav;
}
