import { randomBytes } from 'node:crypto';
import { asRecord, checkOptions, type OptionRule } from '@hotato/base';
import { createCallId, toUuid } from '../../evidence/call-id.js';
import { LINE_FRAMES_PER_SEC } from '../../samples.js';
import type { Connection, Line, Transport } from '../../transport.js';
import { nameFormat, readBase64, type WireFormat } from '../codecs.js';
import { refuseOrCount } from '../dialects.js';
import type { Message } from '../plain-data.js';
import { type Address, HEADERS, STRINGS } from '../socket.js';
import { chooseFormats, oneOfEncodings, oneOfRates } from './options.js';
import { connectCarrier, type Formats, type Stream, toTransport } from './stream.js';

/** The stream that `plivoStream` opens. */
export interface PlivoOptions {
  /** As the `contentType` of `<Stream>`: `audio/x-mulaw` is `mulaw`, the default; and `audio/x-l16` is `pcm16`, or `pcm16be` if the agent takes it to be big-endian. */
  readonly encoding?: 'mulaw' | 'pcm16' | 'pcm16be';
  /** In hertz: 8000, which is the default, or 16000 for L16. */
  readonly sampleRate?: number;
  /** What the agent's `playAudio` messages have. The default is `encoding`. */
  readonly returnEncoding?: 'mulaw' | 'pcm16' | 'pcm16be';
  /** The default is `sampleRate`, if the encodings are the same. */
  readonly returnSampleRate?: number;
  /** As the `extraHeaders` of `<Stream>`. They come in the `extra_headers` of Plivo's messages. */
  readonly extraHeaders?: Readonly<Record<string, string>>;
  /** Sent with the request that opens the socket. */
  readonly headers?: Readonly<Record<string, string>>;
}

const OWNER = 'plivoStream()';
const PAIRS: OptionRule = {
  accepts: (value) => STRINGS.accepts(value) && !/[;=]/.test(Object.entries(value as object).join()),
  wanted: 'an object whose values are text, with no ";" or "="',
};
const IS_UNSIGNED =
  'This request is not signed: if the agent checks X-Plivo-Signature-V3, give that header and its nonce in "headers", or turn the check off for tests.';

const toContentType = ({ encoding }: WireFormat): string => (encoding === 'mulaw' ? 'audio/x-mulaw' : 'audio/x-l16');

/**
 * Calls a server that speaks Plivo's audio streaming. The test caller takes Plivo's part, and dials `url`.
 * @example
 * const agent = plivoStream('ws://127.0.0.1:3000/stream', { encoding: 'pcm16', sampleRate: 16_000 });
 */
export function plivoStream(url: string | URL, options: PlivoOptions = {}): Transport {
  const encoding = oneOfEncodings(OWNER, ['mulaw', 'pcm16', 'pcm16be']);
  const sampleRate = oneOfRates([8000, 16_000]);
  checkOptions(OWNER, options, {
    ...{ encoding, sampleRate, returnEncoding: encoding, returnSampleRate: sampleRate },
    ...{ extraHeaders: PAIRS, headers: HEADERS },
  });
  const formats = chooseFormats(OWNER, options, 8000);
  return toTransport(connectPlivo, { ...options, ...formats, protocol: 'plivo', url: String(url) }, formats.fromAgent);
}

export interface PlivoEndpoint extends PlivoOptions, Formats, Address {
  readonly protocol: 'plivo';
}

export function connectPlivo(endpoint: PlivoEndpoint, line: Line, signal: AbortSignal): Promise<Connection> {
  const { toAgent, fromAgent, extraHeaders = {} } = endpoint;
  const { callId = createCallId() } = line;
  const [streamId, startMs] = [toUuid(callId, 'stream'), Date.now()];
  const pairs = Object.entries(extraHeaders).map((pair) => pair.join('='));
  let [sequence, isClearing] = [0, false];
  const wrap = (event: string, fields: object = {}): object => ({
    event,
    sequenceNumber: ++sequence,
    streamId,
    ...fields,
  });
  const wrapWithHeaders = (event: string, body: object): object =>
    wrap(event, { [event]: body, extra_headers: pairs.join(';') });

  function take(message: Message, stream: Stream): string | undefined {
    const { event, name } = message;
    if (event === 'playAudio') return playAudio(message, stream, fromAgent);
    if (event !== 'checkpoint' && event !== 'clearAudio') return refuseOrCount('plivo', message, line);
    // Plivo's own examples leave it out.
    if ((message.streamId || streamId) !== streamId)
      return `a "${event}" message with the streamId of another stream. Copy it from this call's "start" message.`;
    if (event === 'checkpoint') {
      if (typeof name !== 'string') return 'a "checkpoint" message with no name. Give it one.';
      return void line.mark(name, () => isClearing || stream.send(wrap('playedStream', { name })));
    }
    isClearing = line.buffered > 0;
    stream.player.clear();
    isClearing = false;
    return void stream.send(wrap('clearedAudio'));
  }

  return connectCarrier(endpoint, line, signal, {
    ...{ dialect: 'plivo', title: "Plivo's audio streaming", toAgent, fromAgent, whenDenied: IS_UNSIGNED, take },
    opening: [
      wrapWithHeaders('start', {
        ...{ callId: toUuid(callId, 'call'), streamId, accountId: `MA${randomBytes(9).toString('hex').toUpperCase()}` },
        tracks: ['inbound'],
        mediaFormat: { encoding: toContentType(toAgent), sampleRate: toAgent.sampleRate },
      }),
    ],
    wrapAudio(payload, chunk): object {
      const timestamp = String(startMs + (1000 * (chunk - 1)) / LINE_FRAMES_PER_SEC);
      return wrapWithHeaders('media', { track: 'inbound', timestamp, chunk, payload });
    },
    wrapKey: (digit) => wrapWithHeaders('dtmf', { track: 'inbound', digit, timestamp: String(Date.now()) }),
  });
}

function playAudio(message: Message, { player }: Stream, agreed: WireFormat): string | undefined {
  const { contentType, sampleRate, payload } = asRecord(message.media);
  const bytes = readBase64(payload);
  if (!bytes)
    return `a "playAudio" message whose media.payload is not base64. Send ${nameFormat(agreed)}, encoded in base64.`;
  const [, type, rateInType] = /^audio\/x-(mulaw|l16)(?:; ?rate=(\d+))?$/i.exec(asText(contentType)) ?? [];
  const given: WireFormat = {
    encoding: type?.toLowerCase() === 'mulaw' ? 'mulaw' : 'pcm16',
    sampleRate: Number(asText(sampleRate ?? rateInType)),
  };
  if (!type || !(given.encoding === 'mulaw' ? [8000] : [8000, 16_000]).includes(given.sampleRate))
    return 'a "playAudio" message in a format that Plivo does not play. Its media.contentType and media.sampleRate must be audio/x-mulaw at 8000, or audio/x-l16 at 8000 or 16000.';
  if (toContentType(given) === toContentType(agreed) && given.sampleRate === agreed.sampleRate)
    return player.play(bytes, message);
  return `${nameFormat(given)} on a stream of ${nameFormat(agreed)}. If its <Stream> asks for that, give ${OWNER} { encoding: '${given.encoding}', sampleRate: ${given.sampleRate} }.`;
}

const asText = (value: unknown): string => (typeof value === 'object' ? '' : String(value));
