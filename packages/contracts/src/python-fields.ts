import { asRecord } from '@hotato/base';
import type { ContractFile } from '@hotato/schema';
import { PARTS } from './contract.js';

type PythonFields = Pick<ContractFile, 'trust' | 'bundle'>;

/** Only a moment that can be scored is sealed, and `status` is the format's term for that. */
const TRUST = {
  status: 'eligible for scan',
  scorable: true,
  verdict_eligible: true,
  verdict_ineligible_reason: null,
  channel_mapping_confirmed: false,
  possible_swap: null,
  warnings: [],
};

/** Where each part goes, whether or not this contract has it. */
const PATHS = {
  contract: PARTS.contract,
  audio: PARTS.audio,
  traces_dir: 'traces',
  policy: 'policy/verify.yaml',
  provenance: 'provenance.json',
  ci: { github_action: 'ci/github-action.yml', junit: 'ci/junit.xml' },
  evidence: {
    card: 'evidence/card.svg',
    frames: 'evidence/frames.jsonl',
    label_record: PARTS.labelRecord,
    timeline: 'evidence/timeline.html',
    trust: 'evidence/trust.json',
  },
  reports: { after: 'reports/after.html', initial: 'reports/initial.html' },
  source: { call_metadata: 'source/call_metadata.json', stack_config_snapshot: 'source/stack_config_snapshot.json' },
};

/** The fields that decide nothing here, but without which the Python tool cannot inspect a contract. Those in `old` stay. */
export function completePythonFields(old: PythonFields = {}): PythonFields {
  const bundle = asRecord(old.bundle);
  return {
    trust: { ...TRUST, ...asRecord(old.trust) },
    bundle: { ...bundle, paths: { ...PATHS, ...asRecord(bundle.paths) } },
  };
}
