import type { DataPath, HotatoError, Status } from '@hotato/base';
import { withNextStep } from '@hotato/base';
import type { Call, Row, Snapshots } from '@hotato/core';
import type { Detector } from '@hotato/schema';
import type { Pattern } from '../text/index.js';

/** The verdict of one assertion. `INCONCLUSIVE` means that the evidence cannot show it. */
export type AssertionStatus = Uppercase<Status>;

/** A judge's `ERROR` is no verdict either. */
export const toStatus = (status: AssertionStatus | 'ERROR'): Status =>
  status === 'ERROR' ? 'inconclusive' : (status.toLowerCase() as Status);

/** Where personal data was said. It never holds the value. */
export interface Hit {
  readonly detector: Detector;
  /** The segment's position in the transcript, from 0. */
  readonly turn: number;
  readonly role: string;
}

/** What a check made of a call. */
export interface Observation {
  readonly status: AssertionStatus;
  /** Whole sentences. They never quote the transcript. */
  readonly seen: string;
  /** Stands for `seen` in what is shared, where that shows a value or a pattern, which may be a caller's words. */
  readonly gist?: string;
  /** When it happened, in seconds. */
  readonly at?: number;
  readonly spanIds?: readonly string[];
  readonly hits?: readonly Hit[];
  /** The positions in the transcript of the lines that it read, so that a matcher can show them. */
  readonly turns?: readonly number[];
  /** Set where a mono mix gave a figure to go on, and no verdict. */
  readonly isIndicative?: true;
  readonly tally?: { readonly met: number; readonly of: number };
}

export interface ContractVerdict {
  readonly status: Status;
  readonly reason: string;
}

export interface Lookup {
  readonly resource: string;
  readonly filters: Row;
}

/** What a check may consult beside the call. */
export interface Surroundings {
  /** The status of an assertion that the check lists in `inputs`. */
  statusOf(id: string): AssertionStatus;
  /** What the user's state function returned for the check's `lookup`. */
  answerTo(lookup: Lookup): Snapshots | null;
  verifyContract(folder: string): ContractVerdict;
}

/** An assertion, ready to run on any number of calls. */
export interface Check {
  /** Completes "Expected: …". */
  readonly expected: string;
  readonly inputs?: readonly string[];
  readonly lookup?: Lookup;
  /** What it demands that is written in another file. */
  readonly restsOn?: unknown;
  run(call: Call, surroundings: Surroundings): Observation;
}

/** Where an assertion is written. Each `key` is a path below it, so that an error can give the line. */
export interface AssertionSource {
  fault(key: DataPath, cause: string): HotatoError;
  pattern(key: DataPath, pattern: string, caseSensitive?: boolean): Pattern;
  /** A pattern for what was said. */
  phrase(key: DataPath, pattern: string, caseSensitive?: boolean): Pattern;
  below(key: DataPath): AssertionSource;
  /** Resolves a path against the file's folder. */
  path(relative: string): string;
}

/** Finds the faults of an assertion that its schema cannot, whatever evidence comes later, and prepares its check. */
export type Kind<Fields> = (fields: Fields, source: AssertionSource) => Check;

/** An observation of evidence that may have gaps. */
export interface Sighting extends Observation {
  /** It rests on what the evidence holds, so nothing that is missing could change it. */
  readonly isProven?: boolean;
}

type Detail = Omit<Sighting, 'status' | 'seen'>;

export const decided = (passed: boolean, seen: string, detail?: Detail): Sighting => ({
  status: passed ? 'PASS' : 'FAIL',
  seen,
  ...detail,
});

export const inconclusive = (seen: string, detail?: Detail): Observation => ({
  status: 'INCONCLUSIVE',
  seen,
  ...detail,
});

export const missing = (evidence: 'transcript' | 'trace' | 'state'): Observation =>
  inconclusive(`There is no ${evidence}. Supply one with --${evidence}, or "${evidence}" in loadCall().`);

export const NO_WORDS: Observation = inconclusive(
  'There is no transcript. Have the audio recognised, with await transcribe(call) or --transcribe. Or supply one, with "transcript" in loadCall() or --transcript.',
);

export const NO_AUDIO: Observation = inconclusive(
  'There is no audio. Supply a two-channel recording with --audio, or as the first argument of loadCall().',
);

export const GAP_IN_TRANSCRIPT =
  'Part of the call may be missing from this transcript. Supply a whole one: for a Vapi squad, turn on artifactPlan.fullMessageHistoryEnabled.';

export const GAP_IN_TRACE =
  'Some tool calls may be missing from this record. Supply a trace with a span for each one or, for a Vapi squad, turn on artifactPlan.fullMessageHistoryEnabled.';

/** Incomplete evidence can show a fault, but not that there is none. */
export const withoutPass = (found: Observation, doubt: string): Observation =>
  found.status === 'PASS' ? inconclusive(doubt) : found;

/** `gap` says what the evidence lacks, if anything. Then only a proven verdict stands. */
export const allowForGap = ({ isProven, ...found }: Sighting, gap: string | undefined): Observation =>
  gap === undefined || isProven || found.status === 'INCONCLUSIVE' ? found : inconclusive(gap);

/** The agent never got the rest of the script, so neither what it said and did nor what it left out is its answer to that. */
export function refuseCutShort({ live }: Call): Observation | undefined {
  const [missed] = live?.missed ?? [];
  if (!missed) return undefined;
  return inconclusive(`The script was cut short. ${withNextStep(missed)}`);
}
