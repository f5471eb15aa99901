import { fingerprint, portablePath, VERSION, writeFile } from '@hotato/base';
import {
  describeReason,
  type Finding,
  findWorkflowRun,
  gradeEvidence,
  shortenKeys,
  toSnakeCase,
} from '@hotato/findings';
import type { SavedCheck } from '@hotato/findings/compare';
import type { ResultsJson, ShardJson } from '@hotato/schema';
import { drawSketch, explainAdvice } from '../text/score.js';
import { toSavedClues } from './replayed.js';

export function toSavedCheck(finding: Finding, key: string = finding.key): SavedCheck {
  const { subject, status, terms, evidence, reasons, faults, measurements, reliability, advice } = finding;
  const { source, id, title, file, line, variant } = subject;
  const { tier, vector } = gradeEvidence(finding);
  const aside = measurements.flatMap(({ name, value, isAside }) => (isAside ? { name, value, bound: null } : []));
  return {
    key,
    source,
    id,
    title,
    evidence: evidence.kind,
    evidenceTier: tier,
    evidenceVector: vector,
    status,
    reasons: reasons.map(describeReason),
    reasonCodes: reasons.map(({ code }) => code),
    faults: faults?.length ? faults : undefined,
    assertions: finding.assertions,
    measurements: measurements.filter((each) => !each.isAside),
    otherTimes: aside.length > 0 ? aside : undefined,
    label: terms.isNegated ? undefined : terms.label,
    terms,
    clues: toSavedClues(finding),
    timeline: drawSketch(finding),
    advice: advice && explainAdvice(advice),
    reliability,
    file,
    line,
    variant,
    sha256: evidence.sha256,
    recording: evidence.kind === 'bundled' ? undefined : evidence.recording && portablePath(evidence.recording),
  };
}

/** How a run was split, and which part this one is. */
export interface Split extends Omit<ShardJson, 'whole'> {
  /** The paths of all that was split, and the folder that they are under. */
  readonly all?: { readonly paths: readonly string[]; readonly root: string };
}

export const toShardJson = ({ of, index, count, all }: Split): ShardJson => ({
  of,
  index,
  count,
  whole: all && fingerprint(all.paths.map((path) => portablePath(path, all.root)).sort()),
});

/** What a results file says of the run, beside its checks. */
export type RunFacts = Pick<ResultsJson, 'config_files' | 'shard'>;

/** Writes schema/results.schema.json. */
export function writeResults(
  path: string,
  findings: readonly Finding[],
  { shard, config_files: configFiles }: RunFacts = {},
): void {
  const keys = shortenKeys(findings);
  const checks = findings.map((finding, index) => toSavedCheck(finding, keys[index]));
  const file = toSnakeCase<ResultsJson>({
    kind: 'hotato.results',
    version: 1,
    toolVersion: VERSION,
    workflowRun: findWorkflowRun(),
    shard: shard && { of: shard.of, index: shard.index, count: shard.count, whole: shard.whole },
    configFiles,
    checks,
  });
  // Unescaped, this character makes a reader take the file for a wrongly encoded one.
  writeFile(path, `${JSON.stringify(file, null, 2).replaceAll('\uFFFD', '\\ufffd')}\n`);
}
