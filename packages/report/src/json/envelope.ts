import { type ExitCode, tally, VERSION } from '@hotato/base';
import { FUNNEL, type Stack } from '@hotato/core';
import type { Finding } from '@hotato/findings';
import type { EnvelopeJson, EventJson } from '@hotato/schema';
import { pullsBothWays, restsOn, selectResults } from '../text/run.js';
import { explainWithdrawal } from '../tiers.js';
import { HEADER } from './document.js';
import { POINTER, toEventJson } from './event.js';
import { evidenceWord, toTermsJson } from './replayed.js';

const LIMITS = {
  method: "Each channel's level in two bands every 10 ms, compared with that channel's own noise and peak.",
  accuracy_claim: null,
  ceiling: 'It hears sound, not words. A pause of 0.9 s or more in the agent reads as a stop, whatever caused it.',
  best_input: 'Two channels with one party on each, recorded before any mixing.',
  does_not_do: ['transcription', 'separating speakers in a mono file', 'judging what a sound meant'],
  scope: 'The timing of turns in the recording given.',
  offline: 'Scoring uses no network.',
} as const;

interface RunSetting {
  /** Undefined for a single call. Without `folders` it is a bundled one. */
  readonly suite?: { readonly name: string; readonly folders?: object };
  readonly stack: Stack;
  readonly exitCode: ExitCode;
}

export function toEnvelope(findings: readonly Finding[], { suite, stack, exitCode }: RunSetting): EnvelopeJson {
  const events = selectResults(findings).map((result, index): EventJson => {
    const [event, finding] = [toEventJson(result, suite ? result.id : null), findings[index] as Finding];
    return { ...event, ...withdrawPass(event, finding), ...toTermsJson(finding) };
  });
  const [{ counts }, isLive] = [tally(findings), restsOn(findings, 'live')];
  return {
    ...HEADER,
    mode: suite ? 'suite' : 'single',
    ...(suite && { suite: suite.name, bundled: !suite.folders }),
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
      ...(counts.inconclusive > 0 && { not_scorable: counts.inconclusive }),
    },
    ...(!suite && events[0]?.diarization && { indicative_only: true, diarization: events[0].diarization }),
    events,
    fix_map: events.flatMap(({ event_id, scenario_id, fix }) => (fix ? [{ event_id, scenario_id, ...fix }] : [])),
    funnel: pullsBothWays(findings) ? { reason: FUNNEL.reason, pointer: POINTER } : null,
    exit_code: exitCode,
  };
}

/** These fields are how this JSON says that an event has no verdict. Its times stay. */
function withdrawPass({ verdict }: EventJson, finding: Finding): Partial<EventJson> {
  const why = explainWithdrawal(finding);
  return why ? { scorable: false, not_scorable_reason: why, verdict: { ...verdict, passed: false } } : {};
}
