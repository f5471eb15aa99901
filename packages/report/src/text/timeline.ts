import { callTime, clock } from '@hotato/base';
import { type Span, type Timeline, totalLength, within } from '@hotato/core';
import type { Focus } from '@hotato/findings';

const COLUMNS = 60;
const COLUMNS_PER_TICK = 10;
const TICKS_SEC = [1, 2, 5, 10, 20, 60, 120, 600, 3600, 18_000];
const MARGIN = ' '.repeat(10);
const NOISE_KEY = '   ░ is a noise or a faint sound';

/** Draws who spoke from a little before `focus` to a little after it, and marks its start. */
export function drawTimeline({ caller, agent, durationSec }: Timeline, focus: Focus): string {
  const ticksAcross = COLUMNS / COLUMNS_PER_TICK;
  const tickSec = TICKS_SEC.find((tick) => (ticksAcross - 2.3) * tick >= focus.end - focus.start) ?? 18_000;
  const columnSec = tickSec / COLUMNS_PER_TICK;
  const startSec = Math.max(0, Math.floor(focus.start / tickSec - 1) * tickSec);
  const columns = Math.min(COLUMNS, Math.ceil((durationSec - startSec) / columnSec));

  const lane = (spans: readonly Span[], noise: readonly Span[] = []): string =>
    Array.from({ length: columns }, (_, column) => {
      const start = startSec + column * columnSec;
      const isFilledBy = (sounds: readonly Span[]): boolean =>
        totalLength(within(sounds, { start, end: start + columnSec })) >= columnSec / 2;
      return isFilledBy(spans) ? '█' : isFilledBy(noise) ? '░' : '·';
    }).join('');
  const ruler = Array.from({ length: Math.ceil(columns / COLUMNS_PER_TICK) }, (_, tick) => {
    const timeSec = startSec + tick * tickSec;
    return (timeSec < 60 ? `${timeSec}s` : clock(timeSec, 0)).padEnd(COLUMNS_PER_TICK);
  });
  const callerLane = lane(caller, findNoise(caller, focus, columnSec));
  const marker = `${' '.repeat(Math.round((focus.start - startSec) / columnSec))}▲ ${callTime(focus.start)}`;
  return [
    MARGIN + ruler.join('').trimEnd(),
    `  caller  ${callerLane}`,
    `  agent   ${lane(agent)}`,
    MARGIN + marker + (callerLane.includes('░') ? NOISE_KEY : ''),
  ].join('\n');
}

/** What of the caller's sound comes after its speech, such as typing. A sound with no speech gets at least one column. */
function findNoise(speech: readonly Span[], { start, soundEndSec }: Focus, columnSec: number): Span[] {
  if (soundEndSec === undefined) return [];
  const lastWord = within(speech, { start, end: soundEndSec + columnSec / 2 }).at(-1);
  if (!lastWord) return [{ start, end: Math.max(soundEndSec, start + columnSec) }];
  return soundEndSec - lastWord.end > columnSec ? [{ start: lastWord.end, end: soundEndSec }] : [];
}
