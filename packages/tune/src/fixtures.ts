import { HotatoError } from '@hotato/base';
import { type Call, type Fixture, toTimeline, type Verdict, within } from '@hotato/core';
import { scoreForReplay } from '@hotato/live';

interface Scored {
  readonly score: Verdict;
  readonly call: Call;
}

/** Shorter than this, a silence in a caller's turn is only the gap between two words. */
const PAUSE_SEC = 0.3;

/** No setting could make a fixture pass that is tampered, has no verdict or fails its own assertions, so no call is spent on one. */
export function requireTunable(fixtures: readonly Fixture[]): void {
  const results = fixtures.map((fixture) => {
    const score = scoreForReplay(fixture);
    fixture.checkAssertions?.();
    return { score, call: fixture.call };
  });
  const lack = findLack(results);
  if (lack) throw new HotatoError('missing_input', lack);
}

/** With only one side of a threshold to answer to, its most extreme value would win. */
function findLack(results: readonly Scored[]): string | undefined {
  const has = (expect: string): boolean => results.some(({ score }) => score.label.expect === expect);
  if (has('yield') && has('hold')) return undefined;
  if (has('yield'))
    return 'Tuning needs a hold as well as a yield, or the setting that stops for every sound would win. Pin a moment that the agent should talk through, such as "mhm", with --expect hold.';
  if (has('hold'))
    return 'Tuning needs a yield as well as a hold, or the setting that never stops would win. Pin an interruption, with --expect yield.';
  if (!has('respond')) return 'Tuning needs a yield and a hold to replay, and it was given nothing. Pin one of each.';
  if (results.some(canFailEarly)) return undefined;
  return 'Tuning needs an answer that can come too soon, or the setting that never waits would win. Pin a turn in which the caller pauses, with --expect respond --max-talk-over 0.';
}

function canFailEarly({ score, call }: Scored): boolean {
  if (score.label.maxTalkOver === null) return false;
  const spoken = within(toTimeline(call).caller, { start: score.moment.onsetSec, end: score.moment.callerTurnEndSec });
  return spoken.some(({ end }, index) => (spoken[index + 1]?.start ?? end) - end >= PAUSE_SEC);
}

/** Two folders can hold the same id. */
export const listDistinctIds = (fixtures: readonly Fixture[]): string[] =>
  fixtures.map(({ id }, index) => {
    const earlier = fixtures.slice(0, index).filter((other) => other.id === id).length;
    return earlier === 0 ? id : `${id} (${earlier + 1})`;
  });
