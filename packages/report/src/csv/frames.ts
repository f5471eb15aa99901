import type { Frame } from '@hotato/core';
import { toFrameRow } from '../json/frames.js';
import { toCsv } from './csv.js';

const ROWS_AT_ONCE = 2000;

export const framesCsvHead = (): string =>
  toCsv([['event_id', ...Object.keys(toFrameRow({ caller: undefined, agent: undefined }, 0))]]);

/** In pieces, since an hour has 360,000 rows. */
export function* renderFramesCsv(id: string, frames: Iterable<Frame>): Generator<string> {
  let [rows, index]: [(string | number)[][], number] = [[], 0];
  for (const frame of frames) {
    if (rows.push([id, ...Object.values(toFrameRow(frame, index++))]) < ROWS_AT_ONCE) continue;
    yield toCsv(rows);
    rows = [];
  }
  yield toCsv(rows);
}
