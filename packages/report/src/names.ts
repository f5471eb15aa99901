import type { Status } from '@hotato/base';
import type { Evidence } from '@hotato/findings';
import type { Change } from '@hotato/findings/compare';

export const STATUS_WORDS: Readonly<Record<Status, string>> = {
  pass: 'PASS',
  fail: 'FAIL',
  inconclusive: 'NO VERDICT',
};

export const nameChange = (change: Change): string => change.replace('_', ' ');

/** What to call each kind of evidence, and what it can show. */
export const EVIDENCE: Readonly<Record<Evidence['kind'], { readonly noun: string; readonly meaning: string }>> = {
  live: { noun: 'live call', meaning: 'A live call tests the agent as it is now.' },
  recording: { noun: 'stored recording', meaning: 'A stored recording does not change when the agent does.' },
  transcript: {
    noun: 'stored transcript or trace',
    meaning: 'A stored transcript or trace does not change when the agent does.',
  },
  mock: { noun: 'mock', meaning: "A mock tests the scenario's script, and no agent." },
  bundled: {
    noun: 'bundled call',
    meaning: 'The bundled battery shows that hotato works, and says nothing about your agent.',
  },
  none: { noun: 'no evidence', meaning: '' },
};

export const explainEvidence = (kinds: readonly Evidence['kind'][]): string =>
  [...new Set(kinds)]
    .map((kind) => EVIDENCE[kind].meaning)
    .filter(Boolean)
    .join('\n');

/** Evidence that no agent of the user's had a part in. */
export const explainStandIns = (kinds: readonly Evidence['kind'][]): string =>
  explainEvidence(kinds.filter((kind) => kind === 'mock' || kind === 'bundled'));
