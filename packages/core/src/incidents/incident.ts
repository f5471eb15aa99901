import type { Advice } from '../advice/advice.js';
import type { Breakdown } from '../breakdown/breakdown.js';
import type { Span } from '../speech/spans.js';
import type { Label } from '../turns/label.js';
import type { JudgedMoment } from '../turns/verdict.js';

/** Those that only a call's words can show. */
const WORD_KINDS = ['repetition', 'spoken-markup'] as const;
export const needsWords = (kind: string): boolean => WORD_KINDS.some((each) => each === kind);

/** Those that a recording can show, with its words or without. */
export const RECORDED_KINDS = [
  'barge-in',
  'false-stop',
  'talk-over',
  'dead-air',
  'latency-spike',
  'echo-suspected',
  'late-greeting',
  'dropout',
  'cut-off',
  'distorted',
  ...WORD_KINDS,
] as const;
export type RecordedKind = (typeof RECORDED_KINDS)[number];

export const INCIDENT_KINDS = [...RECORDED_KINDS, 'echo-loop'] as const;
/** A way in which a call can go wrong. */
export type IncidentKind = (typeof INCIDENT_KINDS)[number];

export const SEVERITIES = ['critical', 'warning'] as const;
/** How much an incident matters. */
export type Severity = (typeof SEVERITIES)[number];

/** A moment that deserves a look. */
export interface Incident {
  readonly kind: IncidentKind;
  readonly severity: Severity;
  /** What to listen to. Its start is the incident's time. */
  readonly span: Span;
  /** What happened, in sentences. */
  readonly detail: string;
  /** How bad it is, in seconds. */
  readonly sizeSec: number;
  /** The label that it fails, with the verdict. Without it there is nothing to pin. */
  readonly failed?: { readonly label: Label & { readonly at: number }; readonly moment: JudgedMoment };
  /** Set where only the user can know what the caller meant: the other label, which it passes. */
  readonly otherwise?: 'yield' | 'hold';
  /** In a mono mix, how likely the silence is to be what it seems, from 0 to 1. */
  readonly confidence?: number;
  /** In a mono mix, whose silence it seems to be. Null if that cannot be told. */
  readonly party?: 'agent' | null;
  /** For a silence in a call with a trace, where the time went. Null if the trace does not fit the audio. */
  readonly breakdown?: Breakdown | null;
  readonly advice: Advice | null;
}

/** Garbled audio spoils all else. A long wait is measured in more seconds than a cut-off word, and is not the worse for that. */
export function rankByTier({ severity, kind, failed }: Incident): number {
  if (kind === 'distorted') return -1;
  if (severity === 'critical') return Number(kind === 'dead-air' || kind === 'late-greeting');
  if (!failed) return 4;
  return kind === 'latency-spike' ? 3 : 2;
}

export function worstIncidentFirst(one: Incident, other: Incident): number {
  return rankByTier(one) - rankByTier(other) || other.sizeSec - one.sizeSec || one.span.start - other.span.start;
}

/** The kinds name faults of the agent's, so a silence in a mix that may be anyone's goes by none of them. */
export const nameKind = ({ kind, confidence, party }: Incident): string =>
  confidence === undefined || party ? kind : 'silence';

export type SeverityCounts = Readonly<Record<Severity, number>>;

export function countBySeverity(incidents: readonly Pick<Incident, 'severity'>[]): SeverityCounts {
  const critical = incidents.filter(({ severity }) => severity === 'critical').length;
  return { critical, warning: incidents.length - critical };
}
