import { checkOptions, checkValue, HotatoError, TEXT } from '@hotato/base';
import { createCallId, toStreamSid } from '../../evidence/call-id.js';
import type { Connection, Line, Transport } from '../../transport.js';
import type { WireFormat } from '../codecs.js';
import { refuseOrCount } from '../dialects.js';
import type { Speaker } from '../player.js';
import { type Address, HEADERS, nameAgentAt, STRINGS } from '../socket.js';
import { describeChunk, isMediaEvent, numberEvents, takeMediaEvent } from './media-events.js';
import { createAccountSid, KEY_MS, NUMBERS, oneOfRates } from './options.js';
import { bothWays, connectCarrier, toTransport } from './stream.js';

/** The stream that `exotelStream` opens. Exotel takes the first two from the query of the address, and so they may be given there. */
export interface ExotelOptions {
  /** In hertz, both ways: 8000, which is the default, 16000 or 24000. In the query it is `sample-rate`. */
  readonly sampleRate?: number;
  /** The `custom_parameters` of the `start` message. */
  readonly customParameters?: Readonly<Record<string, string>>;
  /** The caller's number. The default is made up. */
  readonly from?: string;
  /** The number that was called. The default is made up. */
  readonly to?: string;
  /** Sent with the request that opens the socket. */
  readonly headers?: Readonly<Record<string, string>>;
}

const RATE_KEY = 'sample-rate';
const RATE = oneOfRates([8000, 16_000, 24_000]);
const MAX_PARAMETERS = 3;
const TOO_MANY_PARAMETERS = `The agent was given more than ${MAX_PARAMETERS} custom parameters, which is all that Exotel passes on a real call.`;
const LIMIT = {
  bytes: 100 * 1024,
  fault: 'over 100 KB of audio in one "media" message, which is more than Exotel takes. Send about 100 ms in each.',
};

/**
 * Calls a server that speaks the stream of Exotel's Voicebot applet. The test caller takes Exotel's part, and dials `url`.
 * @example
 * const agent = exotelStream('ws://127.0.0.1:3000/media', { sampleRate: 16_000, customParameters: { tenant: 'test' } });
 */
export function exotelStream(url: string | URL, options: ExotelOptions = {}): Transport {
  const rules = { sampleRate: RATE, customParameters: STRINGS, from: TEXT, to: TEXT, headers: HEADERS };
  checkOptions('exotelStream()', options, rules);
  const address = addToQuery(url, { ...options.customParameters, [RATE_KEY]: options.sampleRate?.toString() });
  const { [RATE_KEY]: rate = 8000, ...customParameters } = Object.fromEntries(address.searchParams);
  const sampleRate = Number(rate);
  checkValue(`"${RATE_KEY}" in the agent's address`, sampleRate, RATE);
  const warnings = Object.keys(customParameters).length > MAX_PARAMETERS ? [TOO_MANY_PARAMETERS] : undefined;
  const endpoint = { ...options, sampleRate, customParameters, protocol: 'exotel' as const, url: String(address) };
  return toTransport(connectExotel, endpoint, { sampleRate, warnings });
}

function addToQuery(url: string | URL, values: Record<string, string | undefined>): URL {
  const name = nameAgentAt(url);
  const address = new URL(url);
  for (const [key, value] of Object.entries(values)) {
    if (value === undefined) continue;
    if ((address.searchParams.get(key) ?? value) !== value)
      throw new HotatoError(
        'mode_conflict',
        `The query of ${name} and the options of exotelStream() give different values for "${key}". Give it once.`,
      );
    address.searchParams.set(key, value);
  }
  return address;
}

export interface ExotelEndpoint extends ExotelOptions, Address {
  readonly protocol: 'exotel';
  readonly sampleRate: number;
}

export function connectExotel(endpoint: ExotelEndpoint, line: Line, signal: AbortSignal): Promise<Connection> {
  const { sampleRate, customParameters, from = NUMBERS.from, to = NUMBERS.to } = endpoint;
  const { callId = createCallId() } = line;
  const format: WireFormat = { encoding: 'pcm16', sampleRate };
  const streamId = { stream_sid: toStreamSid(callId) };
  const ids = { call_sid: callId, account_sid: createAccountSid() };
  const wrap = numberEvents('sequence_number', streamId);
  return connectCarrier(endpoint, line, signal, {
    ...{ dialect: 'exotel', title: "Exotel's Voicebot stream", ...bothWays(format) },
    speaker: finishMessages(line, sampleRate),
    opening: [
      { event: 'connected' },
      wrap('start', {
        ...{ ...streamId, ...ids, from, to, custom_parameters: customParameters },
        media_format: { encoding: 'audio/x-raw', sample_rate: String(sampleRate), bit_rate: '16' },
      }),
    ],
    wrapAudio: (payload, chunk) => wrap('media', describeChunk(payload, chunk)),
    wrapKey: (digit) => wrap('dtmf', { digit, duration: String(KEY_MS) }),
    wrapGoodbye: () => wrap('stop', { ...ids, reason: 'callended' }),
    take: (message, stream) =>
      isMediaEvent(message)
        ? takeMediaEvent(message, stream, { line, format, wrap, limit: LIMIT })
        : refuseOrCount('exotel', message, line),
  });
}

/** Exotel's clear drops only the messages that have not begun to play. */
function finishMessages(line: Line, sampleRate: number): Speaker {
  let sent: Int16Array[] = [];
  const play = (samples: Int16Array): void => {
    sent.push(samples);
    line.play(samples);
  };
  const clear = (): void => {
    let waiting = Math.round(line.buffered * sampleRate);
    let current = sent.pop();
    for (; current && waiting > current.length; current = sent.pop()) waiting -= current.length;
    sent = [];
    line.clear();
    if (current && waiting > 0) play(current.subarray(-waiting));
  };
  return { play, clear };
}
