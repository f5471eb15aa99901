import { findExtreme } from '../kernels/series.js';
import type { Waveform } from '../levels/waveform.js';
import { STATIC } from '../tuning.js';
import { blocksIn, findRuns, levelAtShare, measureSwingBetweenGaps } from './blocks.js';
import type { Channel } from './channel.js';
import { classifySound } from './probe.js';
import { bridge, lengthOf, type Span } from './spans.js';

/** Stretches of loud, even noise. They are looked for in the levels, since the noise floor may have risen to them. */
export function findStatic(channel: Channel, waveform: Waveform): Span[] {
  const { louderDb, bands } = channel;
  const quietestDb = findExtreme(louderDb, 'lowest');
  const topDb = findExtreme(louderDb, 'highest');
  const leastDb = Math.max(topDb - STATIC.belowTopDb - STATIC.maxSwingDb, quietestDb + STATIC.aboveQuietDb);
  const loud = bridge(
    findRuns(louderDb, (db) => db >= leastDb),
    STATIC.maxGapSec,
  );
  return loud.filter((span) => {
    if (lengthOf(span) < STATIC.minSec) return false;
    const [lowDb, highDb] = bands.map(({ blockDb }) => levelAtShare(blocksIn(blockDb, span), 0.5)) as [number, number];
    return (
      highDb >= lowDb - STATIC.maxTiltDb &&
      Math.max(lowDb, highDb) >= topDb - STATIC.belowTopDb &&
      measureSwingBetweenGaps(blocksIn(louderDb, span), topDb) < STATIC.maxSwingDb &&
      classifySound(channel, waveform, span) !== 'tone'
    );
  });
}
