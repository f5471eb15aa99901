import type { OptionRule } from '@hotato/base';
import type { EvidenceSources } from '@hotato/conversation';

/** The call that an evidence function is asked about. */
export interface EvidenceRequest {
  readonly callId: string;
}

/** Fetches what the agent has recorded of a call so far. It is asked again and again, and may give nothing at first. */
export type EvidenceFunction = (
  request: EvidenceRequest,
) => EvidenceSources | null | undefined | Promise<EvidenceSources | null | undefined>;

/** Where the agent's own record of a live call comes from. */
export type EvidenceSource = EvidenceFunction;

export const EVIDENCE_SOURCE: OptionRule = {
  accepts: (value) => typeof value === 'function',
  wanted: 'a function',
};
