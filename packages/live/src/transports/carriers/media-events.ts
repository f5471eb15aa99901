// Telnyx and Exotel took Twilio's messages for their model.
import { isRecord } from '@hotato/base';
import { LINE_FRAMES_PER_SEC } from '../../samples.js';
import type { Line } from '../../transport.js';
import { nameFormat, readBase64, type WireFormat } from '../codecs.js';
import type { Message } from '../plain-data.js';
import type { Stream } from './stream.js';

export type WrapEvent = (event: string, body: object) => object;

interface MediaRules {
  readonly line: Line;
  readonly format: WireFormat;
  readonly wrap: WrapEvent;
  /** The most audio that one message may have, and the fault of a message with more. */
  readonly limit?: { readonly bytes: number; readonly fault: string };
}

const EVENTS: readonly unknown[] = ['media', 'mark', 'clear'];

export const isMediaEvent = ({ event }: Message): boolean => EVENTS.includes(event);

/** Each message has its number under `sequenceKey`, as text, and the stream's `id`. */
export function numberEvents(sequenceKey: string, id: object): WrapEvent {
  let sequence = 0;
  return (event, body) => ({ event, [sequenceKey]: String(++sequence), ...id, [event]: body });
}

export const describeChunk = (payload: string, chunk: number): object => ({
  chunk: String(chunk),
  timestamp: String((1000 * (chunk - 1)) / LINE_FRAMES_PER_SEC),
  payload,
});

/** A clear sends back every mark that is waiting. */
export function takeMediaEvent(
  message: Message,
  { player, send }: Stream,
  { line, format, wrap, limit }: MediaRules,
): string | undefined {
  const { event, media, mark } = message;
  if (event === 'clear') return player.clear();
  if (event === 'mark') {
    const name = isRecord(mark) && mark.name;
    if (typeof name !== 'string') return 'a "mark" message with no mark.name. Give it one.';
    return void line.mark(name, () => send(wrap('mark', { name })));
  }
  const bytes = readBase64(isRecord(media) && media.payload);
  if (!bytes)
    return `a "media" message whose media.payload is not base64. Send ${nameFormat(format)}, encoded in base64.`;
  // In this order, since audio in another encoding is the likelier cause of its size.
  return player.play(bytes, message) ?? (limit && bytes.length > limit.bytes ? limit.fault : undefined);
}
