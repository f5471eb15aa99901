import type { Waveform } from '../levels/waveform.js';
import type { Thresholds } from '../thresholds.js';
import { DOUBT, VOICE } from '../tuning.js';
import { blocksIn, findRuns, levelAtShare, measureSwingDb } from './blocks.js';
import type { Channel } from './channel.js';
import { separationDb } from './clarity.js';
import { classifySound } from './probe.js';
import { lengthOf, type Span, totalLength, within } from './spans.js';
import { findStatic } from './static.js';

/** A sound that is as loud as speech, and is none. */
export interface OtherSound extends Span {
  readonly kind: 'tone' | 'noise' | 'static';
}

export interface Sounds {
  /** A `stand-in` is a test double's buzz or hiss: it has the rhythm of speech, and is timed as speech. */
  readonly voice: 'heard' | 'stand-in' | 'none';
  /** Those that open a turn, or are all of it, and any static. In order of time. */
  readonly others: readonly OtherSound[];
}

/** Listens to each turn until it finds the voice in it. Turns from `untilSec` on matter only if none has had one. */
export function sortSounds(
  { spans, channel }: { readonly spans: readonly Span[]; readonly channel: Channel },
  waveform: Waveform,
  { minStopSec }: Thresholds,
  untilSec = Infinity,
): Sounds {
  const statics = findStatic(channel, waveform).map((span): OtherSound => ({ ...span, kind: 'static' }));
  const others: OtherSound[] = [];
  let [spokeUntilSec, hasVoice] = [-Infinity, false];
  for (const span of spans) {
    if (hasVoice && span.start >= untilSec) break;
    if (span.start - spokeUntilSec < minStopSec) {
      spokeUntilSec = span.end;
      continue;
    }
    const isStatic = 2 * totalLength(within(statics, span)) > lengthOf(span);
    const kind = isStatic ? 'static' : nameSound(channel, waveform, span);
    if (kind === 'voice') [spokeUntilSec, hasVoice] = [span.end, true];
    else others.push({ ...span, kind });
  }
  if (!hasVoice && others.some((sound) => sound.kind !== 'static' && swellsOften(channel, sound)))
    return { voice: 'stand-in', others: [] };
  const alone = statics.filter((span) => within(others, span).length === 0);
  return {
    voice: hasVoice ? 'heard' : 'none',
    others: [...others, ...alone].sort((one, other) => one.start - other.start),
  };
}

function nameSound(channel: Channel, waveform: Waveform, span: Span): 'voice' | 'tone' | 'noise' {
  const heard = classifySound(channel, waveform, span);
  // Under heavy noise a word may show no pitch.
  return heard === 'noise' && separationDb({ channel }, span) < DOUBT.clearDb ? 'voice' : heard;
}

function swellsOften({ louderDb }: Channel, span: Span): boolean {
  const levels = blocksIn(louderDb, span);
  const middleDb = levelAtShare(levels, 0.5);
  const isUnbroken = levelAtShare(levels, 1) - levelAtShare(levels, 1 / 3) <= VOICE.standInRangeDb;
  return isUnbroken && measureSwingDb(levels) >= VOICE.swellDb && findRuns(levels, (db) => db > middleDb).length > 2;
}
