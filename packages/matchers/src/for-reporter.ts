import { HotatoError } from '@hotato/base';
import { type Call, computeProvenance, findTurns, isCall, isFixture, type Recording } from '@hotato/core';
import { classifyEvidence, toAimTerms, type Unnamed, withoutVerdict } from '@hotato/findings';
import { findTakeOrigin } from '@hotato/live';

/** The bounds and the advice are for the opposite of what was asked. */
export function negate(finding: Unnamed): Unnamed {
  const { status, terms, evidence, reasons, measurements, reliability, detail } = finding;
  const negated = { terms: { ...terms, isNegated: true }, evidence, reliability, detail };
  if (status === 'inconclusive') return { ...finding, ...negated };
  return {
    ...negated,
    status: status === 'pass' ? 'fail' : 'pass',
    reasons: [{ code: 'negated', text: 'Asserted with .not.' }, ...reasons],
    measurements: measurements.map((measurement) => ({ ...measurement, bound: null })),
  };
}

/** Someone else's error may quote the call. */
export function fromError(error: unknown, received: unknown): Unnamed {
  const own = error instanceof HotatoError ? error : undefined;
  const text = own?.message ?? "The matcher threw an error. See the test runner's output.";
  const evidence = { kind: classifyEvidence([received].flat().filter(isCall)) };
  if (own?.code === 'tampered') return { ...withoutVerdict({ code: 'untrusted', text }), evidence, status: 'fail' };
  return { ...withoutVerdict({ code: 'broken', text }), evidence };
}

/** Adds what a comparison needs to tell one moment from another. A file's name is left out: it may identify the caller. */
export function withMoment(finding: Unnamed, call: Call | undefined, received: unknown): Unnamed {
  const { kind, sha256, isIndicative } = finding.evidence;
  const take = kind === 'live' ? [received].flat().find(isFixture) : undefined;
  const origin = take && findTakeOrigin(take);
  const stored = origin?.fixture.call ?? (kind === 'live' || finding.detail?.kind === 'test' ? undefined : call);
  const at = finding.terms.label?.at;
  const turn = call?.live &&
    call.recording &&
    !take &&
    finding.terms.label && {
      turn:
        at === undefined
          ? null
          : 1 + findTurns(call.recording, call.live).caller.filter(({ end }) => end < at - TURN_SLACK_SEC).length,
    };
  const pinned = origin && { onset: origin.fixture.label.at ?? null, ...toAimTerms(origin) };
  return {
    ...finding,
    terms: { isNegated: false, ...finding.terms, ...turn, ...pinned },
    evidence: {
      kind,
      sha256: sha256 ?? (stored?.recording && hashOnce(stored.recording)),
      isIndicative,
      hasEarlierTake: origin && classifyEvidence([origin.fixture.call]) !== 'bundled',
    },
  };
}

/** A time this soon after a turn's end still means that turn. */
const TURN_SLACK_SEC = 0.15;

const hashes = new WeakMap<Recording, string | undefined>();

function hashOnce(recording: Recording): string | undefined {
  try {
    if (!hashes.has(recording)) hashes.set(recording, computeProvenance(recording).sha256);
  } catch {
    // The test has deleted the file since it loaded the call.
  }
  return hashes.get(recording);
}
