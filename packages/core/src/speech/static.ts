import type { Waveform } from '../levels/waveform.js';
import { STATIC } from '../tuning.js';
import { BLOCKS_PER_SEC, blocksIn, findRuns, levelAtShare, measureSwingDb } from './blocks.js';
import type { Channel } from './channel.js';
import { listenTo } from './probe.js';
import { pickLevel } from './sections.js';
import type { Span } from './spans.js';

/** Stretches of loud, even noise. They are looked for in the levels, since the noise floor may have risen to them. */
export function findStatic(channel: Channel, waveform: Waveform): Span[] {
  const { louderDb, bands } = channel;
  const quietestDb = pickLevel(louderDb, 0, louderDb.length, Math.min);
  const topDb = pickLevel(louderDb, 0, louderDb.length, Math.max);
  const leastDb = Math.max(topDb - STATIC.belowTopDb - STATIC.maxSwingDb, quietestDb + STATIC.aboveQuietDb);
  return findRuns(louderDb, (db) => db >= leastDb, STATIC.minSec * BLOCKS_PER_SEC).filter((span) => {
    const [lowDb, highDb] = bands.map(({ blockDb }) => levelAtShare(blocksIn(blockDb, span), 0.5)) as [number, number];
    return (
      highDb >= lowDb - STATIC.maxTiltDb &&
      Math.max(lowDb, highDb) >= topDb - STATIC.belowTopDb &&
      measureSwingDb(blocksIn(louderDb, span)) < STATIC.maxSwingDb &&
      listenTo(channel, waveform, span) !== 'tone'
    );
  });
}
