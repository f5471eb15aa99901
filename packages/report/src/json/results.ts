import { portablePath, VERSION, writeFile } from '@hotato/base';
import {
  describeReason,
  type Finding,
  findWorkflowRun,
  gradeEvidence,
  shortenKeys,
  toSnakeCase,
} from '@hotato/findings';
import type { SavedCheck } from '@hotato/findings/compare';
import type { ConfigFile, ResultsJson } from '@hotato/schema';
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

/** Writes schema/results.schema.json. */
export function writeResults(path: string, findings: readonly Finding[], configFiles?: readonly ConfigFile[]): void {
  const keys = shortenKeys(findings);
  const checks = findings.map((finding, index) => toSavedCheck(finding, keys[index]));
  const file = toSnakeCase<ResultsJson>({
    kind: 'hotato.results',
    version: 1,
    toolVersion: VERSION,
    workflowRun: findWorkflowRun(),
    configFiles,
    checks,
  });
  // Unescaped, this character makes a reader take the file for a wrongly encoded one.
  writeFile(path, `${JSON.stringify(file, null, 2).replaceAll('\uFFFD', '\\ufffd')}\n`);
}
