import type { Pair } from '../compare/pair.js';
import { type Finding, hasReason, type Unnamed } from '../finding.js';
import { findAuthority, isMoved } from './authority.js';
import { type DimensionState, type Grade, takeWeakest, toGrade, type Vector } from './ladder.js';
import { findOrigin } from './origin.js';

/** A finding's evidence tier, and what holds it down. */
export const gradeEvidence = (finding: Unnamed): Grade => toGrade(readVector(finding));

/** A run is only as strong as its weakest check. */
export function gradeAll(findings: readonly Unnamed[]): Grade {
  const [first = NOTHING, ...others] = findings.map(readVector);
  return toGrade(takeWeakest(first, others));
}

/** For a finding that is a rule's verdict on others, and has no evidence of its own. `found` is what the rule saw in them. */
export const restingOn = (finding: Finding, others: readonly Finding[], found: Partial<Vector> = {}): Finding => ({
  ...finding,
  vector: takeWeakest(gradeAll(others).vector, [found]),
});

const NOTHING: Vector = {
  capture_origin: 'none',
  score_integrity: 'no_verdict',
  pairing_integrity: 'single',
  label_authority: 'unsigned',
};

function readVector(finding: Unnamed): Vector {
  const { vector, detail, evidence } = finding;
  if (vector) return vector;
  if (detail?.kind === 'change') return readPair(detail.pair, detail.isRepeat);
  return {
    capture_origin: findOrigin(finding),
    score_integrity: findIntegrity(finding),
    pairing_integrity: evidence.hasEarlierTake ? (isMoved(finding) ? 'moved' : 'paired') : 'single',
    label_authority: findAuthority(finding),
  };
}

/** Only what was judged in this process has a `detail`, so a finding of unknown descent counts as saved. */
function findIntegrity(finding: Unnamed): DimensionState<'score_integrity'> {
  // An indicative figure has no verdict, but it is something to go on.
  const isOpen = finding.status === 'inconclusive' && !finding.evidence.isIndicative;
  if (isOpen || hasReason(finding, 'forgiven')) return 'no_verdict';
  return finding.detail || finding.evidence.kind === 'none' ? 'scored_here' : 'saved';
}

function readPair(pair: Pair, isRepeat = false): Vector {
  const [later, earlier] = [pair.after, pair.before].flatMap((side) => (side ? readVector(side) : [])) as [
    Vector,
    Vector?,
  ];
  // An earlier take is there to be compared with, so it need be neither live nor signed.
  const lent: Partial<Vector> = {
    score_integrity: earlier?.score_integrity,
    capture_origin: earlier?.capture_origin === 'recording' ? undefined : earlier?.capture_origin,
    label_authority: earlier?.label_authority === 'untrusted' ? 'untrusted' : undefined,
  };
  return { ...takeWeakest(later, [lent]), pairing_integrity: isRepeat ? 'same_audio' : findPairing(pair) };
}

function findPairing({ change, isSame, termChanges }: Pair): DimensionState<'pairing_integrity'> {
  if (change === 'unpaired') return 'unpaired';
  if (isSame) return 'same_audio';
  return change === 'not_scorable' && termChanges.some(({ kind }) => kind !== 'replaced') ? 'changed_terms' : 'paired';
}

/** The GitHub workflow run that this process is part of. No file that was committed or cached before it can know its id. */
export const findWorkflowRun = (): string | undefined => process.env.GITHUB_RUN_ID || undefined;

/** What a file claims of its own evidence can lower its tier, and never raise it past what `read` allows. */
export function asRead(
  finding: Finding,
  read: Extract<DimensionState<'score_integrity'>, 'saved' | 'same_workflow_run'>,
): Finding {
  const claimed = gradeEvidence(finding).vector;
  const authority = read === 'saved' ? 'unchecked' : undefined;
  return { ...finding, vector: takeWeakest(claimed, [{ score_integrity: read, label_authority: authority }]) };
}
