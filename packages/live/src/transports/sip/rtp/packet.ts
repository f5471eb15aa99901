import { RtpPacket } from '@hotato/live/rtp-library';
import type { MediaTerms } from '../media.js';

/** G.711 has this many samples a second, and its timestamps count them. */
export const RTP_RATE = 8000;
export const AUDIO_TYPES: Readonly<Record<MediaTerms['codec'], number>> = { mulaw: 0, alaw: 8 };

export interface Packet {
  readonly type: number;
  readonly source: number;
  readonly sequence: number;
  readonly timestamp: number;
  readonly isMarked: boolean;
  readonly payload: Uint8Array;
}

/** The library loads when it is first used, which would make the first packet late. */
export const warmUp = (): unknown => new RtpPacket();

const toView = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
const toBytes = (view: DataView): Uint8Array => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

export function readPacket(datagram: Uint8Array): Packet | undefined {
  try {
    const packet = new RtpPacket(toView(datagram));
    return {
      type: packet.getPayloadType(),
      source: packet.getSsrc(),
      sequence: packet.getSequenceNumber(),
      timestamp: packet.getTimestamp(),
      isMarked: packet.getMarker(),
      payload: toBytes(packet.getPayload()),
    };
  } catch {
    return undefined;
  }
}

export function writePacket({ type, source, sequence, timestamp, isMarked, payload }: Packet): Uint8Array {
  const packet = new RtpPacket();
  packet.setPayloadType(type);
  packet.setSsrc(source);
  packet.setSequenceNumber(sequence & 0xffff);
  packet.setTimestamp(timestamp >>> 0);
  packet.setMarker(isMarked);
  packet.setPayload(toView(payload));
  return toBytes(packet.getView());
}

const STUN_HEADER_BYTES = 20;
/** White space, and zero. */
const isFiller = (byte: number): boolean => byte <= 0x20;

/** Whether it is something that rightly shares RTP's port: RTCP, STUN, ZRTP's greeting or a keep-alive (RFC 7983, 6263). */
export function isAside(datagram: Buffer): boolean {
  const [first = 0, second = 0] = datagram;
  if (datagram.length < STUN_HEADER_BYTES && datagram.every(isFiller)) return true;
  if (first >> 6 === 2) return second >= 192 && second <= 223;
  if (datagram.length < STUN_HEADER_BYTES) return false;
  return first >> 2 === 0 ? datagram.readUInt16BE(2) === datagram.length - STUN_HEADER_BYTES : first >> 2 === 4;
}
