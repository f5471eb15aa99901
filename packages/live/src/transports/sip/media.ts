import { uptime } from '../../clock.js';
import type { Connection, PacketLine } from '../../transport.js';
import { FarEnd, type RtpAddress } from './rtp/far-end.js';
import { warmUp, writePacket } from './rtp/packet.js';
import { closeUdp, openPorts } from './rtp/ports.js';
import { receiveOn } from './rtp/receiver.js';
import { Sender } from './rtp/sender.js';

export interface MediaOptions {
  /** The lowest and the highest port to take audio on. The default is 16384 to 32767. */
  readonly ports?: readonly [number, number];
}

/** The agent's first audio can overtake its answer by this much. Audio that began any sooner is early media. */
const HEAD_START_SEC = 0.06;
/** A server that moves a call's audio may hold it for an instant. */
const MIN_HOLD_SEC = 0.1;

export async function openMedia(line: PacketLine, localAddress: string, { ports }: MediaOptions = {}): Promise<Media> {
  warmUp();
  const sockets = await openPorts(localAddress, ports);
  const [[socket], sender, farEnd] = [sockets, new Sender(), new FarEnd()];
  const receive = receiveOn(line, farEnd);
  const early: [Buffer, RtpAddress][] = [];
  let firstSec: number | undefined;
  const isHeadStart = (): boolean => {
    firstSec ??= uptime();
    return uptime() - firstSec <= HEAD_START_SEC;
  };
  let terms: MediaTerms | undefined;
  const holds: { start: number; end?: number }[] = [];
  let hasHeard = false;
  let closing: Promise<unknown> | undefined;
  socket.on('message', (datagram, from) => {
    hasHeard ||= terms !== undefined;
    if (terms) receive(datagram, from, terms.keysType);
    else if (isHeadStart()) early.push([datagram, from]);
  });
  return {
    port: socket.address().port,
    get hasHeard(): boolean {
      return hasHeard;
    },
    agree(agreed: MediaTerms): void {
      terms = agreed;
      const hold = holds.find(({ end }) => end === undefined);
      if (hold && terms.destination) hold.end = line.now;
      if (!hold && !terms.destination) holds.push({ start: line.now });
      if (terms.destination) farEnd.name(terms.destination);
      const waiting = early.splice(0);
      if (isHeadStart()) for (const [datagram, from] of waiting) receive(datagram, from, terms.keysType);
    },
    send(frame: Int16Array): void {
      const packet = sender.pack(frame, terms?.destination && !closing ? terms : undefined);
      if (packet) for (const { address, port } of farEnd.destinations) socket.send(writePacket(packet), port, address);
    },
    listHolds: () =>
      holds.map(({ start, end = line.now }) => ({ start, end })).filter(({ start, end }) => end - start > MIN_HOLD_SEC),
    get holdKey(): Media['holdKey'] {
      return terms?.keysType === undefined ? undefined : (key, seconds) => sender.holdKey(key, seconds);
    },
    async close(): Promise<void> {
      closing ??= Promise.all(sockets.map(closeUdp));
      await closing;
    },
  };
}

/** What the two ends have agreed on, from the agent's latest session description. */
export interface MediaTerms {
  /** Where the agent takes audio. It is undefined while the agent takes none, as on hold. */
  readonly destination?: { readonly address: string; readonly port: number };
  readonly codec: 'mulaw' | 'alaw';
  /** The payload type of RFC 4733 keys. Without one, keys are tones in the audio. */
  readonly keysType?: number;
}

/**
 * The audio of one SIP call. It plays what arrives on the line, and ends the call if that is malformed or a flood.
 * It has `holdKey` only while the terms have a `keysType`, so read that anew for each key.
 */
export interface Media extends Connection {
  /** The port on which it takes audio. */
  readonly port: number;
  /** Whether any packet has come since the first terms. */
  readonly hasHeard: boolean;
  /** Call it for the first session description, and for each that replaces it. Until then it sends and plays nothing. */
  agree(terms: MediaTerms): void;
}
