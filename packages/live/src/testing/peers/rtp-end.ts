import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { RtpPacket } from 'rtp.js/packets';
import type { AgentEars, AgentEnd } from '../../conformance/peer.js';
import { CODECS } from '../../transports/codecs.js';

/** Where the caller takes audio, and what was agreed with it. */
interface RtpTerms {
  readonly address: string;
  readonly port: number;
  /** The default is mu-law. */
  readonly codec?: 'mulaw' | 'alaw';
  readonly keysType?: number;
}

/** The agent's end of a SIP call's audio. It sends only while it has something to say. */
export interface RtpEnd extends Pick<AgentEnd, 'play' | 'sendMalformed'> {
  readonly port: number;
  /** Call it before `play`, and again whenever the terms change. */
  agree(terms: RtpTerms): void;
  /** Hands on the caller's audio and keys from now on. */
  listen(ears: Pick<AgentEars, 'hear' | 'press'>): void;
  close(): Promise<void>;
}

const SAMPLES_PER_MS = 8;
const PACKET_SAMPLES = 160;
/** Long audio goes in large packets, a moment apart, since a burst would overflow the caller's socket. */
const LARGE_PACKET_SAMPLES = 8000;
/** A timestamp runs on unbroken across a shorter wait, which is only a late timer. */
const MIN_SILENCE_SAMPLES = 800;
const EVENTS = '0123456789*#ABCD';
const END_BIT = 0x80;

export async function openRtpEnd(address = '127.0.0.1'): Promise<RtpEnd> {
  const socket = createSocket(address.includes(':') ? 'udp6' : 'udp4');
  await once(socket.bind(0, address), 'listening');
  const [ssrc, firstTimestamp, openedMs] = [randomInt(2 ** 32), randomInt(2 ** 32), performance.now()];
  let sequence = randomInt(2 ** 16);
  let sentUntil = -Infinity;
  let terms: RtpTerms | undefined;
  let ears: Parameters<RtpEnd['listen']>[0] | undefined;
  let lastKeyTimestamp: number | undefined;
  let sending = Promise.resolve();
  let closing: Promise<void> | undefined;

  socket.on('message', (datagram) => {
    const packet = new RtpPacket(new DataView(datagram.buffer, datagram.byteOffset, datagram.length));
    const [type, view] = [packet.getPayloadType(), packet.getPayload()];
    const payload = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    if (type === 0 || type === 8) ears?.hear(CODECS[type === 0 ? 'mulaw' : 'alaw'].decode(payload));
    // The agent's clock is the audio that it hears, so a key's time passes as silence.
    if (type === terms?.keysType) ears?.hear(new Int16Array(PACKET_SAMPLES));
    if (type !== terms?.keysType || !(view.getUint8(1) & END_BIT) || packet.getTimestamp() === lastKeyTimestamp) return;
    lastKeyTimestamp = packet.getTimestamp();
    ears?.press(EVENTS.charAt(view.getUint8(0)));
  });

  function send(datagram: NodeJS.ArrayBufferView): void {
    if (terms && !closing) socket.send(datagram, terms.port, terms.address);
  }

  function play(samples: Int16Array): void {
    const codec = terms?.codec ?? 'mulaw';
    const now = Math.round((performance.now() - openedMs) * SAMPLES_PER_MS);
    const isNewSpurt = now - sentUntil >= MIN_SILENCE_SAMPLES;
    if (isNewSpurt) sentUntil = now;
    const size = samples.length > LARGE_PACKET_SAMPLES ? LARGE_PACKET_SAMPLES : PACKET_SAMPLES;
    for (let at = 0; at < samples.length; at += size) {
      const bytes = CODECS[codec].encode(samples.subarray(at, at + size));
      const packet = new RtpPacket();
      packet.setPayloadType(codec === 'mulaw' ? 0 : 8);
      packet.setSsrc(ssrc);
      packet.setSequenceNumber(sequence++ % 2 ** 16);
      packet.setTimestamp((firstTimestamp + sentUntil) % 2 ** 32);
      packet.setMarker(isNewSpurt && at === 0);
      packet.setPayload(new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
      if (size === PACKET_SAMPLES) send(packet.getView());
      else sending = sending.then(() => (closing ? undefined : setTimeout(1).then(() => send(packet.getView()))));
      sentUntil += bytes.length;
    }
  }

  return {
    port: socket.address().port,
    agree(agreed): void {
      terms = agreed;
    },
    listen(given): void {
      ears = given;
    },
    play,
    // It announces fifteen contributing sources, and ends before the first.
    sendMalformed: () => send(Buffer.from('8f0000010000000100000001', 'hex')),
    close(): Promise<void> {
      closing ??= new Promise((resolve) => socket.close(resolve));
      return closing;
    },
  };
}
