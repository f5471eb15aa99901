import type { Call } from '@hotato/core';
import type { Evidence } from '../check.js';

const BATTERY = /(^|[/\\])hotato[/\\]corpus[/\\]barge-in[/\\]/;

/** One stored call among live ones is enough to lose the claim. */
export function evidenceOf(calls: readonly Call[]): Evidence {
  if (calls.length === 0) return 'none';
  if (calls.every((call) => 'live' in call && call.live)) return 'live';
  if (calls.every(({ name }) => BATTERY.test(name))) return 'bundled';
  if (calls.some(({ recording }) => recording)) return 'recording';
  return calls.some(({ transcript, trace, state }) => transcript ?? trace ?? state) ? 'transcript' : 'none';
}
