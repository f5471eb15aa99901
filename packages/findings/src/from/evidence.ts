import { type Call, isLiveEvidence } from '@hotato/core';
import type { Evidence } from '../finding.js';

const BATTERY = /(^|[/\\])hotato[/\\]corpus[/\\]barge-in[/\\]/;

/** One stored call among live ones is enough to lose the claim. */
export function classifyEvidence(calls: readonly Call[]): Evidence['kind'] {
  if (calls.length === 0) return 'none';
  if (calls.every(isLiveEvidence)) return 'live';
  if (calls.every(({ name }) => BATTERY.test(name))) return 'bundled';
  if (calls.some(({ recording }) => recording)) return 'recording';
  return calls.some(({ transcript, trace, state }) => transcript ?? trace ?? state) ? 'transcript' : 'none';
}
