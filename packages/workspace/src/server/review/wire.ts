// What the server and the script of the Review page agree on. It runs in a browser too, so it imports only types.
import type { Tone } from '@hotato/report/html';
import type { CandidateJson } from '../../review/json.js';
import type { Decision, MomentStatus } from '../../store/index.js';

/** As `fleet review` prints it, with what a write needs. */
export interface MomentJson extends CandidateJson {
  readonly id: string;
  /** A write that sends it is refused if the decision has changed since. */
  readonly version: number;
}

export interface NoteJson {
  readonly at: string;
  readonly reviewer: string;
  readonly note: string;
}

/** Which moments are listed. */
export type Listed = MomentStatus | 'all';
export type StatusCounts = Readonly<Record<MomentStatus, number>>;

export interface QueueJson {
  readonly counts: StatusCounts;
  readonly moments: readonly MomentJson[];
  readonly next: string | null;
}

/** A moment, with all its notes. */
export interface NotedJson {
  readonly moment: MomentJson;
  readonly notes: readonly NoteJson[];
}

export type CardJson = NotedJson & { readonly html: string };
export type SavedJson = NotedJson & { readonly counts: StatusCounts };

/** What the page starts from. Its first moment is in the page already. */
export interface Start extends QueueJson {
  readonly workspace: string;
  readonly status: Listed;
  /** Of the first moment. */
  readonly notes: readonly NoteJson[];
  /** The filters, as they stand in an address. */
  readonly query: string;
  readonly reviewer: string | null;
  readonly isReadOnly: boolean;
}

interface DecisionWords {
  readonly key: string;
  readonly name: string;
  readonly meaning: string;
  readonly done: string;
  readonly tone: Tone;
  /** Whether a moment with this decision can become a contract. */
  readonly isLabel?: true;
}

export const DECISION_WORDS: Readonly<Record<Decision, DecisionWords>> = {
  yield: { key: 'Y', name: 'Yield', meaning: 'It should stop', done: 'Labelled yield', tone: 'good', isLabel: true },
  hold: { key: 'H', name: 'Hold', meaning: 'It should go on', done: 'Labelled hold', tone: 'good', isLabel: true },
  respond: {
    key: 'R',
    name: 'Respond',
    meaning: 'It should answer in time',
    done: 'Labelled respond',
    tone: 'good',
    isLabel: true,
  },
  confirmed: { key: 'C', name: 'Confirm', meaning: 'It is a real fault', done: 'Confirmed', tone: 'good' },
  not_a_useful_event: {
    key: 'D',
    name: 'Not useful',
    meaning: 'Dismiss it',
    done: 'Dismissed as not useful',
    tone: 'plain',
  },
  bad_input: {
    key: 'B',
    name: 'Bad input',
    meaning: 'Dismiss the audio',
    done: 'Dismissed as bad input',
    tone: 'plain',
  },
};

export const STATUS_NAMES: Readonly<Record<Listed, string>> = {
  open: 'To review',
  labelled: 'Labelled',
  dismissed: 'Dismissed',
  all: 'All',
};

export const countListed = (counts: StatusCounts, status: Listed): number =>
  status === 'all' ? counts.open + counts.labelled + counts.dismissed : counts[status];

export const MAX_NOTE_LENGTH = 4000;

export const linkToMoment = (id: string): string => `/review/${encodeURIComponent(id)}`;
export const linkToCall = (id: string): string => `/conversation/${encodeURIComponent(id)}`;
