import { HotatoError } from '@hotato/base';
import type { Call, Recording } from '@hotato/core';
import { isCall, provenanceOf } from '@hotato/core';
import type { Unnamed } from '@hotato/findings';
import { classifyEvidence, withoutVerdict } from '@hotato/findings';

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

/** The hash tells a moved onset from a new recording. A file's name is left out, since it may identify the caller. */
export function withAudioHash(finding: Unnamed, call: Call | undefined): Unnamed {
  const { kind, sha256 } = finding.evidence;
  const recording = kind === 'live' || finding.detail?.kind === 'test' ? undefined : call?.recording;
  return { ...finding, evidence: { kind, sha256: sha256 ?? (recording && hashOnce(recording)) } };
}

const hashes = new WeakMap<Recording, string | undefined>();

function hashOnce(recording: Recording): string | undefined {
  try {
    if (!hashes.has(recording)) hashes.set(recording, provenanceOf(recording).sha256);
  } catch {
    // The test has deleted the file since it loaded the call.
  }
  return hashes.get(recording);
}
