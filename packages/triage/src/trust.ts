import { withNextStep } from '@hotato/base';
import {
  type Attribution,
  type Call,
  examineCall,
  type Label,
  type Recording,
  type Refusal,
  ROLES,
  type Role,
  refuseMix,
  requireRecording,
  type Score,
  type Side,
  scoreAsFound,
  scoreCall,
  separationDb,
  totalLength,
} from '@hotato/core';
import { isScored } from './autopsy.js';

export interface PartyHealth extends Pick<Side, 'channel' | 'sampleRate'> {
  readonly role: Role;
  readonly speechSec: number;
  readonly peakDb: number;
  /** How far its loudest speech stands above its worst noise. */
  readonly separationDb: number;
  /** Whether the other party can be heard on this channel. */
  readonly hasLeak: boolean;
}

/** Whether a recording can be given a verdict. It says nothing of what the verdict is. */
export interface Trust {
  readonly source: string;
  readonly durationSec: number;
  /** Set if it cannot. */
  readonly refusal?: Refusal;
  /** Empty for a mono mix. */
  readonly parties: readonly PartyHealth[];
  /** For the label that was given, or for each that the call has a moment for. */
  readonly scores: readonly Score[];
  readonly warnings: readonly string[];
  readonly attribution?: Attribution;
}

const MONO: Refusal = {
  reason: 'Both parties are in one signal, so the caller cannot be told from the agent.',
  nextStep: 'Export the call with one party on each channel, or give one file for each with --caller and --agent.',
};

/** With a label, it is scorable exactly when that label gets a verdict. Without one, when any does and an autopsy would score it. */
export function assessTrust(call: Call, label?: Label): Trust {
  const recording = requireRecording(call);
  const about = { source: recording.name, durationSec: recording.durationSec };
  if (recording.speech.isOneMix) {
    const { attribution, warnings } = examineCall(call);
    const refusal = attribution ? refuseMix(call, label?.expect) : MONO;
    return { ...about, refusal, parties: [], scores: [], warnings, attribution };
  }

  const scores = label ? [scoreCall(call, label)] : scoreAsFound(call);
  const parties = ROLES.map((role) => measureHealth(recording, role));
  // A silent party or a noisy stretch, which need not be where the moments are.
  const examination = examineCall(call);
  const flaw = examination.refusal;
  const refused = scores.every((score) => score.status === 'not-scorable') ? scores[0] : undefined;
  const hasSilentParty = parties.some(({ speechSec }) => speechSec === 0);
  const refusal = label ? refused : refused || hasSilentParty || !isScored(examination) ? (flaw ?? refused) : undefined;
  return {
    ...about,
    refusal,
    parties,
    scores: refusal ? [] : scores,
    warnings: [
      ...new Set(scores.flatMap(({ warnings }) => warnings)),
      ...(flaw && !refusal ? [withNextStep(flaw)] : []),
      ...parties.filter(({ hasLeak }) => hasLeak).map(({ role }) => LEAKS[role]),
    ],
  };
}

const LEAKS: Readonly<Record<Role, string>> = {
  caller:
    "The agent's echo is on the caller's channel. It is not taken for speech, but it may be what made the agent stop. Record with echo cancellation.",
  agent:
    "The caller can be heard on the agent's channel, which can lengthen a time to yield. Record the agent's own output.",
};

function measureHealth({ speech, sides, durationSec }: Recording, role: Role): PartyHealth {
  const party = speech[role];
  return {
    role,
    channel: sides[role].channel,
    sampleRate: sides[role].sampleRate,
    speechSec: totalLength(party.spans),
    peakDb: Math.round(party.channel.peakDb),
    separationDb: Math.max(0, Math.round(separationDb(party, { start: 0, end: durationSec }))),
    hasLeak: party.leak.copy !== undefined,
  };
}
