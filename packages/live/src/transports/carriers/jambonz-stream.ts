import { randomUUID } from 'node:crypto';
import { asRecord, checkOptions, TEXT } from '@hotato/base';
import { createCallId, toTraceId, toUuid } from '../../evidence/call-id.js';
import type { Connection, Line, Transport } from '../../transport.js';
import { JAMBONZ_SUBPROTOCOLS, refuseOrCount } from '../dialects.js';
import { type Message, SETTINGS } from '../plain-data.js';
import { type Address, HEADERS, SUBPROTOCOL } from '../socket.js';
import { JambonzClips } from './jambonz-clips.js';
import { chooseFormats, KEY_MS, NUMBERS, oneOfRates } from './options.js';
import { connectCarrier, type Formats, type Stream, toTransport } from './stream.js';

/** What the `listen` or `stream` verb would say. */
export interface JambonzOptions {
  /** Of the caller's audio, in hertz. The default is 8000. */
  readonly sampleRate?: number;
  /** Of the agent's binary audio, as `bidirectionalAudio.sampleRate`. The default is `sampleRate`. */
  readonly returnSampleRate?: number;
  /** More fields for the first message. */
  readonly metadata?: Readonly<Record<string, unknown>>;
  /** The caller's number. The default is made up. */
  readonly from?: string;
  /** The number that was called. The default is made up. */
  readonly to?: string;
  /** Sent with the request that opens the socket. */
  readonly headers?: Readonly<Record<string, string>>;
}

const OWNER = 'jambonzStream()';
/** jambonz discards any more. */
const MAX_PENDING_MARKS = 30;
const BOTH_KINDS =
  'both binary audio and "playAudio" messages. jambonz plays only the first with bidirectionalAudio.streaming, and only the second without it. Send one kind.';

/**
 * Calls a server that takes the audio socket of jambonz's `listen` or `stream` verb. The test caller takes jambonz's part, and dials `url`.
 * @example
 * const agent = jambonzStream('ws://127.0.0.1:3000/audio', { sampleRate: 16_000, returnSampleRate: 24_000 });
 */
export function jambonzStream(url: string | URL, options: JambonzOptions = {}): Transport {
  const sampleRate = oneOfRates([8000, 16_000, 24_000, 32_000, 48_000]);
  const rules = {
    sampleRate,
    returnSampleRate: sampleRate,
    metadata: SETTINGS,
    from: TEXT,
    to: TEXT,
    headers: HEADERS,
  };
  checkOptions(OWNER, options, rules);
  const formats = chooseFormats(OWNER, { ...options, encoding: 'pcm16' }, 8000);
  return toTransport(
    connectJambonz,
    { ...options, ...formats, protocol: 'jambonz', url: String(url) },
    formats.fromAgent,
  );
}

export interface JambonzEndpoint extends JambonzOptions, Formats, Address {
  readonly protocol: 'jambonz';
}

export function connectJambonz(endpoint: JambonzEndpoint, line: Line, signal: AbortSignal): Promise<Connection> {
  const { toAgent, fromAgent, metadata, from = NUMBERS.from, to = NUMBERS.to } = endpoint;
  const { callId = createCallId() } = line;
  const marks = new Set<{ readonly name: string }>();
  // The verb is not seen here, so the agent's first audio shows which kind it asks for.
  let [isStreaming, clips]: [boolean, JambonzClips?] = [false];

  function take(message: Message, { player, send }: Stream): string | undefined {
    const data = asRecord(message.data);
    const report = (mark: { name: string }, event: string): unknown =>
      marks.delete(mark) && send({ type: 'mark', data: { ...mark, event } });
    const clearMarks = (): void => {
      for (const mark of marks) report(mark, 'cleared');
    };
    switch (message.type) {
      case 'playAudio':
        if (isStreaming) return BOTH_KINDS;
        clips ??= new JambonzClips(line, fromAgent.sampleRate, send);
        return clips.add(data);
      case 'killAudio':
        if (clips) return void clips.skip();
        if (line.buffered > 0) clearMarks();
        return player.clear();
      case 'mark': {
        if (typeof data.name !== 'string') return 'a "mark" message with no data.name. Give it one.';
        const mark = { name: data.name };
        // Only streamed audio has marks.
        if (clips || marks.size === MAX_PENDING_MARKS) return undefined;
        marks.add(mark);
        return void line.mark(mark.name, () => report(mark, 'playout'));
      }
      case 'clearMarks':
        return void clearMarks();
      case 'disconnect':
        return void line.hangUp();
      default:
        return refuseOrCount('jambonz', message, line);
    }
  }

  const call = { callSid: toUuid(callId, 'call'), callId: toUuid(callId, 'stream'), traceId: toTraceId(callId) };
  const about = { direction: 'inbound', from, to, callStatus: 'in-progress', sipStatus: 200 };
  const owners = { accountSid: randomUUID(), applicationSid: randomUUID() };
  const headers = { [SUBPROTOCOL]: JAMBONZ_SUBPROTOCOLS.join(', '), ...endpoint.headers };
  return connectCarrier({ ...endpoint, headers }, line, signal, {
    ...{ dialect: 'jambonz', toAgent, fromAgent, take },
    opening: [{ sampleRate: toAgent.sampleRate, mixType: 'mono', ...call, ...about, ...owners, ...metadata }],
    // Its duration is in samples at 8 kHz.
    wrapKey: (dtmf) => ({ event: 'dtmf', dtmf, duration: String(8 * KEY_MS) }),
    takeAudio(bytes, { player }): string | undefined {
      isStreaming = true;
      return clips ? BOTH_KINDS : player.play(bytes, 'binary');
    },
  });
}
