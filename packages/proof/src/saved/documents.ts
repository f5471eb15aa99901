import { posix } from 'node:path';
import { type Document, HotatoError, isRecord, validate } from '@hotato/base';
import type { Expectation } from '@hotato/core';
import { brokenCheck, checksInResults, type Measurement } from '@hotato/results';
import { validateSavedRun } from '../generated/validators.js';
import { type Asserted, withoutLenience } from '../strict.js';
import { callNameOf, type Trial, trialOf } from '../trial.js';

type Time = number | null | undefined;

/** The parts of schema/saved-run.schema.json. */
interface Judged {
  readonly scorable?: boolean;
  readonly not_scorable_reason?: string | null;
  readonly evidence?: 'recording' | 'live';
  readonly bounds?: Readonly<Record<'max_time_to_yield_sec' | 'max_talk_over_sec' | 'max_response_gap_sec', Time>>;
}

interface Times {
  readonly seconds_to_yield?: Time;
  readonly talk_over_sec?: Time;
  readonly response_gap_sec?: Time;
  readonly premature_start_sec?: Time;
}

interface Said {
  readonly passed: boolean;
  readonly reasons?: readonly string[];
}

interface Envelope {
  readonly mode: string;
  readonly bundled?: boolean;
  readonly events: readonly (Judged & {
    readonly event_id: string;
    readonly category?: string | null;
    readonly expected_yield: boolean;
    readonly verdict: Said & Times;
    readonly signals?: { readonly latency?: Times };
    readonly audio_provenance?: { readonly sha256?: string } | null;
  })[];
}

interface ContractsVerified {
  readonly dir: string;
  readonly results: readonly VerifiedContract[];
}

interface VerifiedContract extends Judged, Said {
  readonly id: string;
  readonly dir: string;
  readonly expect: Expectation;
  readonly measurement?: Times;
  readonly assertions?: Asserted | null;
}

/** Undefined if the document is none of hotato's verdicts. */
export function trialsIn(document: Document, path: string): Trial[] | undefined {
  const { value } = document;
  if (!isRecord(value)) return undefined;
  if (value.kind === 'hotato.results') return checksInResults(document).map((check) => trialOf(check));
  if (value.tool === 'hotato' && value.ok === false)
    return [brokenCheck(path, 'This run stopped with an error, and checked nothing. Run it again.')];
  if (value.kind === 'contract-verify')
    return ofContracts(validate<ContractsVerified>(document, validateSavedRun).value);
  if (value.tool === 'hotato' && 'mode' in value && value.kind === undefined)
    return ofEnvelope(validate<Envelope>(document, validateSavedRun).value);
  if (!('exit_code' in value)) return undefined;
  // It may hold a failure, so it cannot be passed over.
  throw new HotatoError(
    'invalid_file',
    `${path} is not the JSON of "hotato run" or "hotato contract verify". Save that run with --results, or move the file away.`,
  );
}

function ofEnvelope({ mode, bundled, events }: Envelope): Trial[] {
  return events.map((event) => {
    const { event_id: id, verdict, signals, category, expected_yield: yields } = event;
    const expect = yields ? 'yield' : category === 'should_respond' ? 'respond' : 'hold';
    const outcome = outcomeOf({ ...event, ...verdict }, expect, { ...verdict, ...signals?.latency });
    return {
      key: mode === 'single' ? `call:${callNameOf(id)}:${expect}` : `fixture:${id}`,
      source: 'fixture',
      id,
      title: id,
      ...outcome,
      ...(bundled && outcome.evidence !== 'live' && { evidence: 'bundled' }),
      sha256: event.audio_provenance?.sha256,
    };
  });
}

function ofContracts({ dir: root, results }: ContractsVerified): Trial[] {
  const portable = (path: string): string => path.replaceAll('\\', '/');
  return results.map((result) => {
    const { id, dir, expect, measurement = {} } = result;
    const key = `contract:${posix.relative(portable(root), portable(dir)) || posix.basename(portable(dir))}`;
    const trial: Trial = { key, source: 'contract', id, title: id, ...outcomeOf(result, expect, measurement) };
    return withoutLenience(trial, [result.assertions]);
  });
}

function outcomeOf(
  { passed, reasons = [], scorable, not_scorable_reason, evidence = 'recording', bounds }: Judged & Said,
  expect: Expectation,
  times: Times,
): Omit<Trial, 'key' | 'source' | 'id' | 'title'> {
  const within = bounds && (expect === 'respond' ? bounds.max_response_gap_sec : bounds.max_time_to_yield_sec);
  const label = { expect, within, maxTalkOver: bounds?.max_talk_over_sec };
  if (scorable === false) {
    const reason = not_scorable_reason ?? 'It was not scorable.';
    return { status: 'inconclusive', evidence, label, reasons: [reason], measurements: [] };
  }
  const gap = times.response_gap_sec ?? (expect === 'respond' && (passed || times.premature_start_sec) ? 0 : null);
  const measure = (name: Measurement['name'], value: Time, bound: Time): Measurement[] => [
    { name, value: value ?? null, bound: bound ?? null },
  ];
  return {
    status: passed ? 'pass' : 'fail',
    evidence,
    label,
    reasons,
    measurements: [
      ...(expect === 'respond'
        ? measure('response_gap', gap, within)
        : measure('time_to_yield', times.seconds_to_yield, within)),
      ...(expect === 'hold' ? [] : measure('talk_over', times.talk_over_sec, label.maxTalkOver)),
      ...(expect === 'yield' && gap !== null ? measure('response_gap', gap, null) : []),
    ],
  };
}
