import { dirname } from 'node:path';
import { rounded, withNextStep } from '@hotato/base';
import { type Incident, measureClipping, type Refusal } from '@hotato/core';
import type { CandidateJson, InvestigateJson, InvestigateStateJson, VerdictStatusJson } from '@hotato/schema';
import { type Investigation, isSilence, nameCallFile } from '@hotato/triage';
import { listLabelCommands, nameCandidate, ORIGIN_NOTES, type Showing } from '../text/investigation.js';
import { toAutopsyJson } from './autopsy.js';
import { HEADER } from './document.js';

const spell = (refusal: Refusal | undefined): string | null => (refusal ? withNextStep(refusal) : null);

const toVerdictStatus = ({ objection }: Investigation): VerdictStatusJson => ({
  eligible: !objection,
  reason: spell(objection),
  mode: 'contract',
});

export const toInvestigationState = (found: Investigation, path: string, run: number): InvestigateStateJson => ({
  ...HEADER,
  kind: 'investigate-state',
  run,
  verdict_status: toVerdictStatus(found),
  autopsy: toAutopsyJson(found.autopsy, dirname(path)),
});

export function toInvestigationJson(
  found: Investigation,
  { statePath, top }: Showing,
  run: number,
): Omit<InvestigateJson, 'exit_code'> {
  const { autopsy, trust, origin, objection } = found;
  const source = nameCallFile(autopsy.file);
  const shown = autopsy.incidents.slice(0, top);
  return {
    ...HEADER,
    kind: 'investigate',
    state_path: statePath,
    run,
    source,
    capture_origin: { kind: origin, path: source, note: ORIGIN_NOTES[origin] },
    stack_config_snapshot: null,
    trust: {
      recommendation: trust.refusal?.nextStep ?? 'It can be scored.',
      scorable: !trust.refusal,
      not_scorable_reason: spell(trust.refusal),
      warnings: trust.warnings,
    },
    acoustic: toAcousticJson(found),
    verdict_status: toVerdictStatus(found),
    note: 'A candidate is a moment that fails a likely label. Listen to it, and say what the agent should have done.',
    total_candidates: autopsy.incidents.length,
    shown: shown.length,
    candidates: shown.map((incident, index) => toCandidateJson(found, incident, index + 1)),
    next: (objection ? [] : shown).flatMap((incident, index) => {
      const ref = nameCandidate(statePath, index + 1);
      const [first] = listLabelCommands(incident, ref);
      return first ? { rank: index + 1, ref, command: first.command } : [];
    }),
  };
}

function toAcousticJson({ autopsy: { file, timeline, audio }, trust }: Investigation): InvestigateJson['acoustic'] {
  const { durationSec } = timeline;
  return {
    kind: 'acoustic',
    source: nameCallFile(file),
    sample_rate: audio.sides.agent.sampleRate,
    channels: trust.parties.map(({ channel, role, speechSec, separationDb }) => ({
      channel,
      role,
      duration_sec: durationSec,
      snr_db: speechSec > 0 ? separationDb : null,
      snr_null_reason: speechSec > 0 ? null : 'It has no speech.',
      percent_silence: rounded(100 * (1 - speechSec / durationSec)),
      energy_bursts: timeline[role].length,
      energy_burst_rate_per_min: rounded((60 * timeline[role].length) / durationSec),
      clipping_fraction: Number(measureClipping(audio.sides[role]).toFixed(6)),
    })),
  };
}

function toCandidateJson({ autopsy }: Investigation, incident: Incident, rank: number): CandidateJson {
  const { kind, severity, span, detail, sizeSec, failed } = incident;
  const overlap = isSilence(incident) ? undefined : failed;
  return {
    rank,
    t_sec: span.start,
    kind: kind as CandidateJson['kind'],
    severity,
    detail,
    durations: {
      overlap_sec: overlap?.moment.talkOverSec,
      gap_sec: isSilence(incident) ? sizeSec : undefined,
      length_sec: rounded(span.end - span.start),
    },
    agent_reaction:
      overlap && overlap.label.expect !== 'respond'
        ? {
            went_silent_within_search: overlap.moment.didYield,
            after_sec: overlap.moment.secondsToYield,
            search_window_sec: autopsy.audio.thresholds.yieldWindowSec,
          }
        : null,
    source: nameCallFile(autopsy.file),
  };
}
