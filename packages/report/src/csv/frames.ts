import type { Frame } from '@hotato/core';
import { toFrameRow } from '../json/frames.js';
import { toCsv } from './csv.js';

const ROWS_AT_ONCE = 2000;

export const framesCsvHead = (): string =>
  toCsv([['event_id', ...Object.keys(toFrameRow({ caller: undefined, agent: undefined }, 0))]]);

/** In pieces, since an hour has 360,000 rows. Only the id can need quoting, and asking for each cell is far slower. */
export function* renderFramesCsv(id: string, frames: Iterable<Frame>): Generator<string> {
  const idCell = toCsv([[id]]).slice(0, -1);
  let [rows, index] = ['', 0];
  for (const frame of frames) {
    rows += `${idCell},${Object.values(toFrameRow(frame, index++)).join()}\n`;
    if (index % ROWS_AT_ONCE > 0) continue;
    yield rows;
    rows = '';
  }
  yield rows;
}
