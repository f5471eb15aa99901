import { type Reliability, type Status, withNextStep } from '@hotato/base';
import type { Verification } from '@hotato/contracts';
import type { AssertionResult, AssertionRun, ConversationResult } from '@hotato/conversation';
import type {
  Advice,
  Call,
  Examination,
  Fault,
  ResponseBound,
  ResponseScore,
  Result,
  Span,
  Timeline,
} from '@hotato/core';
import type { Exploration } from '@hotato/live';
import type { Clues } from './clues.js';
import type { Pair } from './compare/pair.js';
import type { Measurement } from './measurements.js';
import type { Terms } from './terms.js';
import type { Vector } from './tiers/ladder.js';

/** The verdict on one check. Only its `detail` holds a caller's words. */
export interface Finding {
  /** The subject's name and place. Two different checks never share it. */
  readonly key: string;
  readonly subject: Subject;
  readonly status: Status;
  readonly terms: Terms;
  readonly evidence: Evidence;
  readonly reasons: readonly Reason[];
  /** A lasting name for each part that does not pass, by which a new fault is told from an old one. */
  readonly faults?: readonly string[];
  /** Of a test, a contract or an assertion: how each of its assertions and gating rubrics went. */
  readonly assertions?: readonly AssertionVerdict[];
  readonly measurements: readonly Measurement[];
  /** Over several takes, calls or runs. */
  readonly reliability?: Reliability;
  /** These two are text where they were read from a results file. */
  readonly advice?: Advice | string;
  readonly sketch?: Sketch | string;
  /** Set only where it was read from a file. `gatherClues` has them for any finding. */
  readonly clues?: Clues;
  /** Set only where its evidence was graded earlier. `gradeEvidence` has it for any finding. */
  readonly vector?: Vector;
  /** The file that it was read from, where that is taken for today's results. */
  readonly savedIn?: string;
  /** Undefined where it was read from a file, or nothing was measured. */
  readonly detail?: Detail;
}

/** What a run found. */
export interface Report {
  /** These three are set where a run is kept beside others. */
  readonly id?: string;
  /** In ISO 8601. */
  readonly startedAt?: string;
  readonly agent?: { readonly name?: string; readonly release: string };
  readonly findings: readonly Finding[];
  /** What kept something from being checked. */
  readonly errors?: readonly string[];
}

/** Over several runs, the status is the worst. */
export interface AssertionVerdict {
  readonly id: string;
  readonly kind: string;
  readonly dimension?: string;
  readonly status: Status;
}

export interface Subject {
  readonly source: 'contract' | 'fixture' | 'matcher' | 'conversation' | 'runner';
  /** Such as `contract:refund.hotato`. It is the same in every run, shard and commit. */
  readonly name: string;
  readonly id: string;
  readonly title: string;
  /** Relative to the working directory, with forward slashes. */
  readonly file?: string;
  readonly line?: number;
  /** What it was run on, where its name and file leave that open. */
  readonly variant?: string;
}

export interface Evidence {
  /** Only `live` can show what today's agent does. `none` is a test or run that broke. */
  readonly kind: 'recording' | 'live' | 'transcript' | 'mock' | 'bundled' | 'none';
  /** Of the stored audio that was scored, or that a replay played. */
  readonly sha256?: string;
  /** The file in which to hear it. */
  readonly recording?: string;
  /** Set where a live call replayed the moment of a stored one, which was not a bundled call. */
  readonly hasEarlierTake?: boolean;
  /** Set for a mono mix whose speakers are a transcript's or a diariser's word. It never has a verdict. */
  readonly isIndicative?: true;
}

export interface Reason {
  readonly code:
    | Fault
    | 'passed'
    | 'not-scorable'
    | 'takes'
    | 'incident'
    // What a search that did not pass had covered.
    | 'coverage'
    | 'assertion'
    // An inconclusive assertion that its file lets through.
    | 'forgiven'
    // A contract that fails whatever its audio shows.
    | 'untrusted'
    | 'negated'
    | 'broken'
    // Only its terms are known.
    | 'not-run'
    | 'incomparable'
    | 'loosened'
    | 'drifted'
    // A pass below the evidence tier that was asked for.
    | 'weak-evidence'
    // From a file that has no codes.
    | 'unknown';
  readonly text: string;
  readonly nextStep?: string;
}

/** The part of a call to draw. */
interface Sketch {
  readonly timeline: Timeline;
  readonly focus: Focus;
}

export interface Focus extends Span {
  /** When the caller's sound that opens it ends. A noise lasts beyond the speech that was found in it. */
  readonly soundEndSec?: number;
}

export type Detail =
  | {
      readonly kind: 'timing';
      readonly result: Result;
      /** Set if nobody gave the label. It is `incidental` where many calls give the agent no chance to show it. */
      readonly guessed?: 'alone' | 'incidental';
    }
  | { readonly kind: 'waits'; readonly call: Call; readonly score: ResponseScore; readonly bound: ResponseBound }
  | { readonly kind: 'incidents'; readonly call: Call; readonly examination: Examination }
  | { readonly kind: 'exploration'; readonly exploration: Exploration }
  | { readonly kind: 'contract'; readonly verification: Verification }
  | { readonly kind: 'test'; readonly result: ConversationResult }
  | { readonly kind: 'assertion'; readonly call: Call; readonly run: AssertionRun; readonly result: AssertionResult }
  | {
      readonly kind: 'change';
      readonly pair: Pair;
      /** Whether the later side's call is also that of another check. */
      readonly isRepeat?: boolean;
    };

/** A finding that does not know its check yet. */
export type Unnamed = Omit<Finding, 'key' | 'subject'>;

export const describePlace = ({ file, variant }: Subject): string =>
  [file, variant].map((part) => (part ? ` @ ${part}` : '')).join('');

export const named = (subject: Subject, found: Unnamed): Finding => ({
  ...found,
  subject,
  key: subject.name + describePlace(subject),
});

/** The details of one kind, in the order of their findings. */
export function selectDetails<Kind extends Detail['kind']>(
  findings: readonly Finding[],
  kind: Kind,
): Extract<Detail, { kind: Kind }>[] {
  return findings.flatMap(({ detail }) => (detail?.kind === kind ? (detail as Extract<Detail, { kind: Kind }>) : []));
}

export const hasReason = (finding: Unnamed | undefined, code: Reason['code']): boolean =>
  finding?.reasons.some((reason) => reason.code === code) ?? false;

export const describeReason = ({ text, nextStep }: Reason): string => withNextStep({ reason: text, nextStep });

/** A finding with no verdict, and nothing measured. */
export const withoutVerdict = (reason: Reason): Unnamed => ({
  status: 'inconclusive',
  terms: {},
  evidence: { kind: 'none' },
  reasons: [reason],
  measurements: [],
});

/** Stands for checks that were never made, so that their absence cannot look like a pass. */
export const broken = (id: string, text: string): Finding =>
  named({ source: 'runner', name: `runner:${id}`, id, title: id }, withoutVerdict({ code: 'broken', text }));

/** A pass that rests on missing evidence is a pass, but it proves nothing. */
export function asProof(finding: Finding): Finding {
  if (finding.status !== 'pass') return finding;
  const forgiven = finding.reasons.find(({ code }) => code === 'forgiven');
  const nextStep = 'Its file lets that through, but it proves nothing. Supply the evidence, or remove the assertion.';
  if (forgiven) return { ...finding, status: 'inconclusive', reasons: [{ ...forgiven, nextStep }] };
  if (finding.evidence.kind !== 'none') return finding;
  return { ...finding, status: 'inconclusive', reasons: [{ code: 'not-scorable', text: 'It rests on no evidence.' }] };
}

/** The name of a check, whether it was scored, replayed or simulated. */
export const toPlainName = (name: string): string =>
  name
    .replace(/^live:/, '')
    .replace(/^bundled:[^:]*:/, 'fixture:')
    .replace(/^mock:/, 'conversation:');
