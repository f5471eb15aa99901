import { posix } from 'node:path';
import { type Document, HotatoError, isRecord, tally, toReliability, validate } from '@hotato/base';
import type { Expectation } from '@hotato/core';
import { validateSavedRun } from '@hotato/findings/validators';
import type { SavedContracts, SavedEnvelope, SavedJudgement, SavedTimes, SavedVerdict } from '@hotato/schema';
import { broken, type Finding, named, type Reason, type Unnamed, withoutVerdict } from '../finding.js';
import { listMeasurements } from '../measurements.js';
import { readEventClues, withSavedClues } from './clues.js';
import { toCamelCase } from './keys.js';
import { parseResults, type ReadOptions } from './results.js';

/** The name by which a recording is paired: a take may be exported in another format. */
export const toCallName = (path: string): string => path.replaceAll('\\', '/').replace(/(\.caller)?\.\w+$/, '');

/** Undefined if the document is none of hotato's verdicts. */
export function parseSavedRun(document: Document, path: string, options?: ReadOptions): Finding[] | undefined {
  const { value } = document;
  if (!isRecord(value)) return undefined;
  if (value.kind === 'hotato.results') return parseResults(document, path, options);
  if (value.tool === 'hotato' && value.ok === false)
    return [broken(path, 'This run stopped with an error, and checked nothing. Run it again.')];
  if (value.kind === 'contract-verify')
    return heedExitCode(
      fromContracts(validate(document, validateSavedRun).value as SavedContracts),
      value.exit_code,
      path,
    );
  if (value.tool === 'hotato' && 'mode' in value && value.kind === undefined)
    return heedExitCode(
      fromEnvelope(validate(document, validateSavedRun).value as SavedEnvelope),
      value.exit_code,
      path,
    );
  if (!('exit_code' in value)) return undefined;
  // It may hold a failure, so it cannot be passed over.
  throw new HotatoError(
    'invalid_file',
    `${path} is not the JSON of "run" or "contract verify". Save that run with --results, or move the file away.`,
  );
}

/** A run that did not pass must not pass when it is read back, whatever became of the check that failed. */
function heedExitCode(findings: Finding[], exitCode: unknown, path: string): Finding[] {
  if (!exitCode || tally(findings).status !== 'pass') return findings;
  const text =
    'Its exit_code says that the run did not pass, but every check in it passes. Its evidence may have been below --min-evidence. Run it again, and save it unedited.';
  return [...findings, broken(path, text)];
}

function fromEnvelope({ mode, bundled, stack, events }: SavedEnvelope): Finding[] {
  return events.map((event) => {
    const { event_id: id, verdict, signals, category, expected_yield: yields } = event;
    const expect = yields ? 'yield' : category === 'should_respond' ? 'respond' : 'hold';
    const judged = fromJudged({ ...event, ...verdict }, expect, { ...verdict, ...signals?.latency });
    const found = withSavedClues(judged, readEventClues(event, stack));
    const isLive = found.evidence.kind === 'live';
    const sha256 = found.evidence.sha256 ?? (isLive ? undefined : event.audio_provenance?.sha256);
    return named(
      {
        source: 'fixture',
        name: mode === 'single' ? `call:${toCallName(id)}:${expect}` : `fixture:${id}`,
        id,
        title: id,
        variant: mode === 'single' && found.terms.onset ? `${found.terms.onset} s` : undefined,
      },
      { ...found, evidence: { kind: bundled && !isLive ? 'bundled' : found.evidence.kind, sha256 } },
    );
  });
}

function fromContracts({ dir: root, results }: SavedContracts): Finding[] {
  const portable = (path: string): string => path.replaceAll('\\', '/');
  return results.map((result) => {
    const { id, dir, expect, measurement = {}, assertions, passed, authenticity, objection } = result;
    const name = `contract:${posix.relative(portable(root), portable(dir)) || posix.basename(portable(dir))}`;
    const found = fromJudged(result, expect, measurement);
    const unmet = assertions?.results.filter(({ status }) => status !== 'PASS') ?? [];
    const forgiven = passed
      ? unmet.map((each): Reason => ({ code: 'forgiven', text: `${each.id} (${each.kind}) is inconclusive.` }))
      : [];
    const code = objection || authenticity === 'tampered' ? 'untrusted' : unmet.length > 0 ? 'assertion' : undefined;
    // Where its fields disagree, a pass is believed only if all of them say so.
    const stated = result.status === undefined || result.status === 'pass' ? found.status : result.status;
    const status = stated === 'pass' && code === 'untrusted' ? 'fail' : stated;
    const reasons = found.reasons.map((reason) => ({ ...reason, code: code ?? reason.code }));
    return named(
      { source: 'contract', name, id, title: id, file: posix.join(portable(dir), 'contract.json') },
      withSavedClues(
        { ...found, status, reasons: [...reasons, ...forgiven] },
        { talkOverSec: measurement.talk_over_sec ?? undefined, ...toCamelCase(result.clues) },
      ),
    );
  });
}

function fromJudged(judged: SavedJudgement & SavedVerdict, expect: Expectation, times: SavedTimes): Unnamed {
  const { passed, reasons = [], bounds, reliability: takes } = judged;
  const within = bounds && (expect === 'respond' ? bounds.max_response_gap_sec : bounds.max_time_to_yield_sec);
  const label = { expect, within, maxTalkOver: bounds?.max_talk_over_sec };
  const common = {
    terms: judged.terms ? toCamelCase(judged.terms) : { label, ...(takes?.pass_rate && { passRate: takes.pass_rate }) },
    evidence: { kind: judged.evidence ?? 'recording', sha256: judged.stored_sha256 },
  };
  if (judged.scorable === false)
    return {
      ...withoutVerdict({ code: 'not-scorable', text: judged.not_scorable_reason ?? 'It was not scorable.' }),
      ...common,
    };
  const moment = {
    secondsToYield: times.seconds_to_yield ?? null,
    talkOverSec: times.talk_over_sec ?? null,
    responseGapSec: times.response_gap_sec ?? (expect === 'respond' && passed ? 0 : null),
    prematureStartSec: times.premature_start_sec ?? null,
  };
  return {
    ...common,
    status: passed ? 'pass' : 'fail',
    reasons: reasons.map((text) => ({ code: 'unknown', text })),
    measurements: listMeasurements(moment, label),
    reliability:
      takes && takes.n > 1 ? toReliability({ count: Math.min(takes.passes, takes.n), total: takes.n }) : undefined,
  };
}
