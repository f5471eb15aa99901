import { rounded } from '@hotato/base';
import { type Frame, type FrameReading, HOP_SEC, type Role } from '@hotato/core';
import { HEADER } from './document.js';

/** One JSON document with a row on each line, so that it can be searched as text too. */
export function renderFrameDump(frames: Iterable<Frame>): string {
  const rows = Array.from(frames, (frame, index) => JSON.stringify(toFrameRow(frame, index)));
  const head = JSON.stringify({ ...HEADER, kind: 'frame-dump', hop_sec: HOP_SEC });
  return `${head.slice(0, -1)},"frames":[\n${rows.join(',\n')}\n]}\n`;
}

export const toFrameRow = ({ caller, agent }: Frame, index: number): object => ({
  t_sec: rounded(index * HOP_SEC),
  ...toFrameColumns('caller', caller),
  ...toFrameColumns('agent', agent),
});

function toFrameColumns(role: Role, reading: FrameReading | undefined): object {
  const decibels = (value: number | undefined): number | null =>
    value === undefined ? null : Math.round(10 * value) / 10;
  return {
    [`${role}_dbfs`]: decibels(reading?.dbfs),
    [`${role}_active`]: reading?.active ?? false,
    [`${role}_threshold_db`]: decibels(reading?.thresholdDb),
    [`${role}_noise_floor_db`]: decibels(reading?.noiseFloorDb),
  };
}
