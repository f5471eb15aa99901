import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import {
  DEFAULT_THRESHOLDS,
  type Incident,
  type JudgedMoment,
  type Label,
  sha256,
  worstIncidentFirst,
} from '@hotato/core';
import type { Autopsy } from '@hotato/triage';
import { addAgent } from '../ingest/agents.js';
import { type NewCall, storeCall } from '../ingest/save-call.js';
import { audioFolder, type CallRow, change, type Store } from '../store/index.js';

interface MadeUpIncident extends Partial<Incident> {
  readonly at?: number;
}

export interface MadeUpCall extends Partial<Omit<NewCall, 'happenedAt'>>, Partial<Omit<Autopsy, 'incidents'>> {
  readonly happenedAt?: Date | string;
  readonly incidents?: readonly MadeUpIncident[];
}

const EXPECTED: Partial<Record<Incident['kind'], Label['expect']>> = {
  'barge-in': 'yield',
  'false-stop': 'hold',
  'talk-over': 'respond',
  'dead-air': 'respond',
  'latency-spike': 'respond',
};

/** An agent that neither stops nor answers. */
const makeVerdict = (at: number, sizeSec: number): JudgedMoment => ({
  ...{ onsetSec: at, callerTurnEndSec: at, windowEndSec: at + sizeSec, talksUntilSec: at + sizeSec },
  ...{ didStop: false, didYield: false, secondsToYield: null, talkOverSec: sizeSec, ending: null },
  ...{ responseGapSec: null, prematureStartSec: null, resume: null },
  ...{ passed: false, faults: [], reasons: [], marginSec: null, boundarySensitive: false },
});

function makeIncident({ at = 2, kind = 'barge-in', sizeSec = 1, ...rest }: MadeUpIncident = {}): Incident {
  const expect = EXPECTED[kind];
  return {
    ...{
      kind,
      sizeSec,
      severity: 'critical',
      span: { start: at, end: at + sizeSec },
      detail: `A ${kind}.`,
      advice: null,
    },
    failed: expect && { label: { expect, at }, moment: makeVerdict(at, sizeSec) },
    ...rest,
  };
}

export function makeAutopsy({ incidents = [], ...rest }: MadeUpCall = {}): Autopsy {
  const side = { input: 'call.wav', sampleRate: 8000, samples: 480_000, durationSec: 60 };
  return {
    id: 'apx-000000000000',
    file: { input: side.input, stack: 'generic' },
    timeline: { caller: [], agent: [], durationSec: side.durationSec },
    audio: {
      sides: { caller: { ...side, channel: 0 }, agent: { ...side, channel: 1 } },
      thresholds: DEFAULT_THRESHOLDS,
    },
    ...{ mode: 'stereo', timesToYield: [], responseGaps: [], leftOut: [], warnings: [] },
    ...rest,
    incidents: incidents.map(makeIncident).sort(worstIncidentFirst),
  };
}

/** Stores a call that has figures and moments but no audio file, and its agent if that is new. */
export const addCall = (outer: Store, call: MadeUpCall = {}): Promise<CallRow> =>
  change(outer, async (store) => {
    const { agent = 'support', release, origin = 'real', happenedAt = '2026-03-02T10:00:00Z' } = call;
    const { hashes = [sha256(randomUUID())] } = call;
    mkdirSync(audioFolder(store), { recursive: true, mode: 0o700 });
    await addAgent(store, { id: agent }, 'dana');
    const given = { hashes, agent, release, origin, happenedAt: new Date(happenedAt) };
    return storeCall(store, given, { autopsy: makeAutopsy(call), stack: 'generic' }, 'dana');
  });
