// biome-ignore format: a table from the IMA specification
const STEPS = [
  7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118,
  130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963, 1060,
  1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132,
  7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];
const INDEX_MOVES = [-1, -1, -1, -1, 2, 4, 6, 8];

/** Samples per channel in `size` bytes. A packet gives each channel a first sample, then words of eight more. */
export function imaLength(size: number, packetBytes: number, channels: number): number {
  const inPacket = (bytes: number): number => Math.max(0, 8 * Math.floor(bytes / (4 * channels)) - 7);
  return Math.floor(size / packetBytes) * inPacket(packetBytes) + inPacket(size % packetBytes);
}

export function decodeIma(data: Buffer, packetBytes: number, channels: number, out: Int16Array): void {
  for (let start = 0, written = 0; start < data.length; start += packetBytes) {
    const packet = data.subarray(start, start + packetBytes);
    const length = imaLength(packet.length, packetBytes, channels);
    for (let channel = 0; channel < channels && length > 0; channel++) {
      decodeChannel(packet, channel, channels, out.subarray(written, written + length * channels));
    }
    written += length * channels;
  }
}

function decodeChannel(packet: Buffer, channel: number, channels: number, out: Int16Array): void {
  let sample = packet.readInt16LE(4 * channel);
  let index = Math.min(packet.readUInt8(4 * channel + 2), STEPS.length - 1);
  out[channel] = sample;
  for (let n = 0, at = channels + channel; at < out.length; n++, at += channels) {
    const byte = packet[4 * (((n >> 3) + 1) * channels + channel) + ((n & 7) >> 1)] as number;
    const code = n & 1 ? byte >> 4 : byte & 0x0f;
    const change = ((2 * (code & 7) + 1) * (STEPS[index] as number)) >> 3;
    sample = Math.max(-32768, Math.min(32767, code & 8 ? sample - change : sample + change));
    index = Math.max(0, Math.min(STEPS.length - 1, index + (INDEX_MOVES[code & 7] as number)));
    out[at] = sample;
  }
}
