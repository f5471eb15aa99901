import { VERSION } from '@hotato/base';
import { FUNNEL, type Run } from '@hotato/core';
import { HEADER } from './document.js';
import { POINTER, toEventJson } from './event.js';
import { evidenceWord } from './replayed.js';

const LIMITS = {
  method: "Each channel's level in two bands every 10 ms, compared with that channel's own noise and peak.",
  accuracy_claim: null,
  ceiling: 'It hears sound, not words. A pause of 0.9 s or more in the agent reads as a stop, whatever caused it.',
  best_input: 'Two channels with one party on each, recorded before any mixing.',
  does_not_do: ['transcription', 'separating speakers in a mono file', 'judging what a sound meant'],
  scope: 'The timing of turns in the recording given.',
  offline: 'Scoring uses no network.',
} as const;

/** schema/envelope.schema.json */
export function toEnvelope({ suite, stack, results, counts, isFunnel, isLive, exitCode }: Run): object {
  const events = results.map((result) => toEventJson(result, suite && result.id));
  return {
    ...HEADER,
    mode: suite ? 'suite' : 'single',
    ...(suite && { suite: suite.name, bundled: suite.isBundled }),
    stack,
    offline: !isLive,
    evidence: evidenceWord(isLive),
    engine: { name: 'hotato', version: VERSION, upstream: null },
    limits: LIMITS,
    summary: {
      events: events.length,
      passed: counts.pass,
      failed: counts.fail,
      regression: counts.fail > 0,
      ...(counts['not-scorable'] > 0 && { not_scorable: counts['not-scorable'] }),
    },
    events,
    fix_map: events.flatMap(({ event_id, scenario_id, fix }) => (fix ? [{ event_id, scenario_id, ...fix }] : [])),
    funnel: isFunnel ? { reason: FUNNEL.reason, pointer: POINTER } : null,
    exit_code: exitCode,
  };
}
