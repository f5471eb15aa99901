import { quoteCommand } from '@hotato/base';
import {
  buildResult,
  type Channels,
  createCall,
  type Label,
  loadRecording,
  resolveThresholds,
  type Stack,
  scoreCall,
} from '@hotato/core';
import { type Finding, fromResult, gatherClues, gradeEvidence, hasReason } from '@hotato/findings';
import { type FindAudio, searchBeside } from './find-audio.js';
import type { TrialRefusal } from './refusals.js';

/** What the agent did on one side of the change. */
export interface TrialSide {
  readonly path: string;
  readonly findings: readonly Finding[];
}

export interface Scoring extends Channels {
  readonly stack: Stack;
  /** By id. They supply the bounds that a saved run does not record. */
  readonly labels: ReadonlyMap<string, Label | undefined>;
}

/** A saved verdict is only a claim, so the audio that it names is checked and, if no live call, scored again. */
export function scoreAgain(side: TrialSide, scoring: Scoring): TrialSide | TrialRefusal {
  const findAudio = searchBeside(side.path);
  const findings: Finding[] = [];
  for (const finding of side.findings) {
    if (hasReason(finding, 'untrusted'))
      return {
        kind: 'hash_mismatch',
        reason: `The contract ${finding.subject.id}, in ${side.path}, is not as it was sealed.`,
        nextStep: `Restore it. ${quoteCommand('contract verify CONTRACT')} says what has changed.`,
      };
    const isDone = finding.detail !== undefined || finding.status === 'inconclusive';
    const scored = isDone ? finding : checkSaved(finding, side.path, findAudio, scoring);
    if ('kind' in scored) return scored;
    findings.push(scored);
  }
  return { ...side, findings };
}

function checkSaved(saved: Finding, run: string, findAudio: FindAudio, scoring: Scoring): Finding | TrialRefusal {
  const found = findAudio(saved);
  if ('kind' in found) return found;
  // Its verdict rests on the line too, such as a "clear", and a recording alone would be judged otherwise.
  if (saved.evidence.kind === 'live') return saved;
  const { stack, labels, callerChannel, agentChannel } = scoring;
  const { subject, terms, evidence, status } = saved;
  const thresholds = resolveThresholds(terms.thresholds);
  const recording = loadRecording(found.input, { callerChannel, agentChannel, thresholds });
  const call = createCall({ name: recording.name, stack, recording });
  const score = scoreCall(call, chooseLabel(saved, labels.get(subject.id)), { echoGate: terms.echoGate });
  const timing = fromResult(buildResult(subject, call, score));
  const scored: Finding = {
    ...saved,
    ...timing,
    terms: { ...timing.terms, ...terms, label: score.label },
    evidence: { ...evidence, recording: timing.evidence.recording },
    clues: undefined,
    // Its assertions were not run again, so they are still only a claim.
    vector: terms.assertions?.length || hasReason(saved, 'assertion') ? gradeEvidence(saved).vector : undefined,
  };
  if (timing.status === 'inconclusive' && status === 'pass') return scored;
  // Assertions are not in the audio, so what they failed stays failed.
  if (status === 'fail' && hasReason(saved, 'assertion'))
    return { ...scored, status, reasons: saved.reasons, faults: saved.faults };
  if (timing.status === status) return scored;
  return {
    kind: 'score_mismatch',
    reason: `${run} says that ${subject.id} ${status === 'pass' ? 'passes' : 'fails'}, but its audio shows otherwise. ${timing.reasons[0]?.text}`,
    nextStep:
      terms.label?.within === undefined && score.label.expect !== 'hold'
        ? 'The run records no bounds. Name its labels with --battery, or score that side again with "run".'
        : 'Score that side again. If the caller is not on channel 0, say so with --caller-channel.',
  };
}

function chooseLabel(saved: Finding, inBattery: Label | undefined): Label {
  const { label = { expect: 'yield' }, onset } = saved.terms;
  // An onset of null asks for the moments to be found, where an unknown one is that which the run reports.
  const at = label.at ?? (onset === null ? undefined : gatherClues(saved).onsetSec);
  const isUnbounded = label.within === undefined && inBattery?.expect === label.expect;
  return { ...(isUnbounded ? inBattery : label), at };
}
