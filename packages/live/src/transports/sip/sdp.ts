import { randomInt } from 'node:crypto';
import { isIP } from 'node:net';
import type { MediaDescription, SessionDescription } from 'sdp-transform';
import type { MediaTerms } from './media.js';
import { AUDIO_TYPES, RTP_RATE } from './rtp/packet.js';

const NAMES = { mulaw: 'PCMU', alaw: 'PCMA' } as const;
const KEYS_TYPE = 101;
/** The lines that matter are short, and the parser's patterns are slow on long ones. */
const NEEDED_LINE = /^([cm]=|a=(rtpmap:|sendrecv|sendonly|recvonly|inactive)).{0,200}$/gm;
const NOWHERE = /^(0\.0\.0\.0|::)$/;
const OPPOSITE = { sendrecv: 'sendrecv', sendonly: 'recvonly', recvonly: 'sendonly', inactive: 'inactive' } as const;

type Codec = MediaTerms['codec'];
type Stream = Partial<MediaDescription>;

/** Why a description cannot be used. */
export type SdpFault = 'none' | 'srtp' | 'declined' | 'codec' | 'address';

interface Reading {
  readonly terms: MediaTerms;
  readonly streams: readonly Stream[];
  readonly audio: Stream;
  readonly direction: keyof typeof OPPOSITE;
}

const loadLibrary = (): typeof import('sdp-transform') => require('sdp-transform');

export const hasDescription = (body: string): boolean => /^v=0/m.test(body);

/** The caller's side of offer and answer, as RFC 3264 gives it. */
export class Descriptions {
  /** The last that the caller gave. At first it is its offer. */
  latest: string;
  readonly #id = randomInt(2 ** 31);
  readonly #local: NonNullable<MediaTerms['destination']>;
  readonly #family: number;
  readonly #codecs: readonly Codec[];
  #version = 1;

  /** `family` is that of the socket, 4 or 6. */
  constructor(local: NonNullable<MediaTerms['destination']>, family: number, only?: Codec) {
    this.#local = local;
    this.#family = family;
    this.#codecs = only ? [only] : ['mulaw', 'alaw'];
    this.latest = this.#write([this.#describeAudio(this.#codecs, KEYS_TYPE, 'sendrecv')]);
  }

  /** For an agent that asks for an offer in mid-call. It ends a hold. */
  offerAgain(): string {
    const { media } = loadLibrary().parse(this.latest);
    const keysType = media.map(findKeysType).find(Boolean) ?? KEYS_TYPE;
    return this.#update(
      media.map((each) => (each.port ? this.#describeAudio(this.#codecs, keysType, 'sendrecv') : each)),
    );
  }

  takeAnswer(body: string): MediaTerms | SdpFault {
    const reading = this.#read(body);
    return typeof reading === 'string' ? reading : reading.terms;
  }

  /** Its answer is then `latest`. */
  takeOffer(body: string): MediaTerms | SdpFault {
    const reading = this.#read(body);
    if (typeof reading === 'string') return reading;
    const { terms, streams, audio, direction } = reading;
    const taken = this.#describeAudio([terms.codec], terms.keysType, OPPOSITE[direction]);
    const decline = ({ type, protocol, payloads }: Stream): Stream => ({ type, port: 0, protocol, payloads });
    this.#update(streams.map((stream) => (stream === audio ? taken : decline(stream))));
    return terms;
  }

  #read(body: string): Reading | SdpFault {
    if (!hasDescription(body)) return 'none';
    const session = loadLibrary().parse((body.match(NEEDED_LINE) ?? []).join('\n'));
    const streams: Stream[] = session.media;
    const open = streams.filter(({ type, port }) => type === 'audio' && Number.isInteger(port) && Number(port) > 0);
    const audio = open.find(({ protocol }) => /^RTP\/AVPF?$/i.test(protocol ?? ''));
    if (!audio) return streams.some(({ protocol }) => /SAVP/i.test(protocol ?? '')) ? 'srtp' : 'declined';
    const codec = listTypes(audio).flatMap((type) => this.#codecs.filter((each) => AUDIO_TYPES[each] === type))[0];
    if (!codec) return 'codec';
    const [address, port] = [String((audio.connection ?? session.connection)?.ip), Number(audio.port)];
    const direction = audio.direction ?? session.direction ?? 'sendrecv';
    const isListening = !NOWHERE.test(address) && ['sendrecv', 'recvonly'].includes(direction);
    if (isListening && (isIP(address) !== this.#family || port > 65_535)) return 'address';
    const terms = { destination: isListening ? { address, port } : undefined, codec, keysType: findKeysType(audio) };
    return { terms, streams, audio, direction };
  }

  #describeAudio(codecs: readonly Codec[], keysType: number | undefined, direction: Stream['direction']): Stream {
    const keys = keysType === undefined ? [] : [{ payload: keysType, codec: 'telephone-event', rate: RTP_RATE }];
    const rtp = [
      ...codecs.map((each) => ({ payload: AUDIO_TYPES[each], codec: NAMES[each], rate: RTP_RATE })),
      ...keys,
    ];
    return {
      ...{ type: 'audio', port: this.#local.port, protocol: 'RTP/AVP', rtp, ptime: 20, direction },
      payloads: rtp.map(({ payload }) => payload).join(' '),
      fmtp: keys.map(({ payload }) => ({ payload, config: '0-15' })),
    };
  }

  /** The version goes up only with a change, so that a refresh is seen to be one. */
  #update(media: readonly Stream[]): string {
    if (this.#write(media) !== this.latest) this.#version++;
    this.latest = this.#write(media);
    return this.latest;
  }

  #write(media: readonly Stream[]): string {
    const { address } = this.#local;
    const ipVer = isIP(address);
    return loadLibrary().write({
      version: 0,
      origin: { username: '-', sessionId: this.#id, sessionVersion: this.#version, netType: 'IN', ipVer, address },
      name: 'hotato',
      connection: { version: ipVer, ip: address },
      timing: { start: 0, stop: 0 },
      media,
    } as SessionDescription);
  }
}

const listTypes = ({ payloads }: Stream): number[] => String(payloads).match(/\d+/g)?.map(Number) ?? [];

function findKeysType(stream: Stream): number | undefined {
  const types = listTypes(stream).filter((type) => type >= 96 && type <= 127);
  return stream.rtp?.find(
    ({ payload, codec, rate }) => /^telephone-event$/i.test(codec) && rate === RTP_RATE && types.includes(payload),
  )?.payload;
}
