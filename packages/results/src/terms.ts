import type { Evidence, Measurement } from './check.js';

export const TIME_NAMES: Readonly<Record<Measurement['name'], string>> = {
  time_to_yield: 'Time to yield',
  talk_over: 'Talk-over',
  response_gap: 'Response gap',
};

/** What to call each kind of evidence, and what it can show. */
export const EVIDENCE: Readonly<Record<Evidence, { readonly noun: string; readonly meaning: string }>> = {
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
