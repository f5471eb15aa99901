import { setImmediate as letOthersRun } from 'node:timers/promises';
import { parseDecimal } from '@hotato/base';
import parseRange from 'range-parser';
import { openWav } from '../../calls/audio/wav.js';
import { HttpRefusal } from '../refusal.js';
import type { AppContext } from '../view.js';
import { NO_AUDIO_REASONS, requireCall } from './clip.js';

/** The stored file is never sent as it is: it may hold personal data, and a browser may not know its format. */
export async function sendAudio(c: AppContext): Promise<Response> {
  const { audio, muted, redacted, row } = await requireCall(c.var.visit.store, c.req.param('id') as string);
  if (typeof audio === 'string') throw new HttpRefusal(audio === 'removed' ? 410 : 404, NO_AUDIO_REASONS[audio]);
  const window = { start: readSeconds(c, 'from') ?? 0, end: readSeconds(c, 'to') ?? Infinity };
  if (window.start >= Math.min(window.end, row.durationSec))
    throw new HttpRefusal(400, '"from" in the address must lie before "to", and before the end of the call.');

  const { size, read } = openWav(audio, window, [...muted, ...redacted]);
  const ranges = parseRange(size, limitSuffix(c.req.header('range') ?? '', size), { combine: true });
  if (ranges === -1) return c.body(null, 416, { 'Content-Range': `bytes */${size}` });
  // A server may answer with the whole to a range that it does not understand, or to several.
  const range = ranges !== -2 && ranges.type === 'bytes' && ranges.length === 1 ? ranges[0] : undefined;
  const { start, end } = range ?? { start: 0, end: size - 1 };
  const headers = {
    'Content-Type': 'audio/wav',
    'Accept-Ranges': 'bytes',
    'Content-Length': String(end + 1 - start),
    ...(range && { 'Content-Range': `bytes ${start}-${end}/${size}` }),
  };
  return c.body(await toStream(read(start, end + 1)), range ? 206 : 200, headers);
}

/** To ask for more last bytes than there are is to ask for all of them. The parser would refuse it. */
const limitSuffix = (range: string, size: number): string =>
  range.replace(/(?<==-)\d+$/, (count) => String(Math.min(Number(count), size)));

function readSeconds(c: AppContext, name: string): number | undefined {
  const given = c.var.visit.query[name];
  const seconds = given === undefined ? undefined : (parseDecimal(given) ?? Number.NaN);
  if (seconds === undefined || seconds >= 0) return seconds;
  throw new HttpRefusal(400, `"${name}" in the address must be a time in seconds, such as 12.5.`);
}

/** The first block is read at once, so that an error can still become an answer. The rest are read as they are taken. */
async function toStream(blocks: AsyncGenerator<Uint8Array>): Promise<ReadableStream<Uint8Array>> {
  const first = await blocks.next();
  return new ReadableStream({
    start: (stream) => stream.enqueue(first.value),
    async pull(stream) {
      await letOthersRun();
      const { done, value } = await blocks.next();
      if (done) stream.close();
      else stream.enqueue(value);
    },
  });
}
