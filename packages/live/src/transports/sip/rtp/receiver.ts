import { callTime } from '@hotato/base';
import type { PacketLine } from '../../../transport.js';
import { CODECS } from '../../codecs.js';
import type { FarEnd, RtpAddress } from './far-end.js';
import { Numbering } from './numbering.js';
import { AUDIO_TYPES, isAside, type Packet, readPacket } from './packet.js';

/** RFC 3389's type, and the one that older equipment uses. */
const COMFORT_NOISE_TYPES = [13, 19];
const FIRST_DYNAMIC_TYPE = 96;
const KEY_EVENT_BYTES = 4;
/** Ten minutes of audio at once in packets of 10 ms, and ten times their usual rate after that. */
const MAX_PACKETS = { atOnce: 60_000, eachSec: 1000 };

const LAWS = ['mulaw', 'alaw'] as const;
const NO_AUDIO = new Int16Array(0);

/** Comfort noise, a keep-alive, or one of the agent's own keys, which it may send under a type of its own choosing. */
const isSilent = ({ type, payload: { length } }: Packet, keysType: number | undefined): boolean =>
  length === 0 ||
  type === keysType ||
  COMFORT_NOISE_TYPES.includes(type) ||
  (type >= FIRST_DYNAMIC_TYPE && length === KEY_EVENT_BYTES);

/** Hands the agent's packets to the line, and ends the call on one that it cannot read. */
export function receiveOn(
  line: PacketLine,
  farEnd: FarEnd,
): (datagram: Buffer, from: RtpAddress, keysType?: number) => void {
  const numbering = new Numbering();
  let count = 0;
  const fail = (fault: string): void => line.fail(`At ${callTime(line.now)} the agent sent ${fault}`);
  return (datagram, from, keysType) => {
    const packet = isAside(datagram) ? 'aside' : readPacket(datagram);
    const law = typeof packet === 'object' ? LAWS.find((each) => AUDIO_TYPES[each] === packet.type) : undefined;
    if (!(law ? farEnd.admit(from, packet as Packet) : farEnd.isAgent(from))) return;
    if (++count > MAX_PACKETS.atOnce + MAX_PACKETS.eachSec * line.now)
      return fail('a flood of packets. Look for a loop that sends without end.');
    if (packet === 'aside') return;
    if (!packet)
      return fail('a packet that is not RTP. Check that it gives its audio an RTP header, and does not encrypt it.');
    if (!law && !isSilent(packet, keysType))
      return fail(`audio of payload type ${packet.type}, which was not agreed. Have it send G.711: PCMU or PCMA.`);
    const samples = law ? CODECS[law].decode(packet.payload) : NO_AUDIO;
    const numbers = numbering.count(packet, samples.length > 0, line.now);
    if (numbers) line.playPacket?.({ ...numbers, samples });
  };
}
