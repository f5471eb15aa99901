import { type Call, isLiveEvidence } from '@hotato/core';
import type { Evidence } from '../finding.js';

const BATTERY = /(^|[/\\])hotato[/\\]corpus[/\\]barge-in[/\\]/;
/** Where `demo` and `start --demo` write their calls. */
const DEMO = /(^|[/\\])demo[/\\](before|after)[/\\](interruption|mhm|question|correction)\.wav$/;

export const isBundled = (name: string): boolean => BATTERY.test(name) || DEMO.test(name);

/** One stored call among live ones is enough to lose the claim. */
export function classifyEvidence(calls: readonly Call[]): Evidence['kind'] {
  if (calls.length === 0) return 'none';
  if (calls.every(isLiveEvidence)) return 'live';
  if (calls.every(({ name }) => isBundled(name))) return 'bundled';
  if (calls.some(({ recording }) => recording)) return 'recording';
  return calls.some(({ transcript, trace, state }) => transcript ?? trace ?? state) ? 'transcript' : 'none';
}
