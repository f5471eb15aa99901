import { type AudioStream, scaleOf } from './stream.js';
import { readTracks } from './tracks.js';

const BLOCK_SAMPLES = 1 << 15;
/** A channel with less of the other's power than this is empty. */
const EMPTY_SHARE = 1e-3;

/**
 * The tracks of one container, which share a rate and a clock, as one channel each. A first track that has a party on
 * each of its own channels is the whole call.
 */
export function joinTracks(tracks: readonly [AudioStream, ...AudioStream[]]): AudioStream {
  const [first] = tracks;
  if (tracks.length === 1 || holdsTwoParties(first)) return first;
  const length = Math.max(...tracks.map((track) => track.length));
  const channels = tracks.length;
  return {
    ...first,
    channels,
    length,
    *blocks(from = 0, to = length) {
      for (let start = from; start < Math.min(to, length); start += BLOCK_SAMPLES) {
        const end = Math.min(start + BLOCK_SAMPLES, to, length);
        const block = new Float32Array(channels * (end - start));
        for (const [channel, track] of tracks.entries()) {
          const own = [...Array(track.channels).keys()];
          for (const { samples } of readTracks(track, own, start / track.sampleRate, end / track.sampleRate)) {
            for (let at = 0, to = channel; at < samples.length; at++, to += channels)
              block[to] = (block[to] as number) + (samples[at] as number) / own.length;
          }
        }
        yield block;
      }
    },
  };
}

function holdsTwoParties(track: AudioStream): boolean {
  if (track.channels < 2) return false;
  let [left, right, shared] = [0, 0, 0];
  for (const block of track.blocks()) {
    const scale = scaleOf(block);
    for (let at = 0; at < block.length; at += track.channels) {
      const [one, other] = [scale * (block[at] as number), scale * (block[at + 1] as number)];
      left += one * one;
      right += other * other;
      shared += one * other;
    }
  }
  return Math.min(left, right) > EMPTY_SHARE * Math.max(left, right) && Math.abs(shared) < Math.sqrt(left * right) / 2;
}
