import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isRecord, seconds } from '@hotato/base';
import { DEFAULT_THRESHOLDS, DEFAULT_WITHIN_SEC, type Expectation, sha256Of, type Thresholds } from '@hotato/core';
import { audioOf, readAttestation, readContract } from './contract.js';
import { PARTS } from './contract-file.js';
import { isSigned } from './seal/trust.js';

/** All that a contract's verdict depends on. */
export interface Terms {
  readonly expect: Expectation;
  readonly at: number;
  readonly afterSec: number | null;
  readonly within: number | null;
  readonly maxTalkOver: number | null;
  readonly thresholds: Thresholds;
  /** A SHA-256, as is `trace`. */
  readonly audio: string;
  readonly trace: string | null;
  readonly assertions: readonly Readonly<Record<string, unknown>>[];
  readonly forgivesMissingEvidence: boolean;
  readonly guards: Readonly<Record<'seal' | 'sealed onset' | 'signature', boolean>>;
}

export function readTerms(folder: string): { id: string; terms: Terms } {
  const contract = readContract(folder);
  const file = contract.document.value;
  const { expect, at, within = DEFAULT_WITHIN_SEC, maxTalkOver = null } = contract.label;
  const block = isRecord(file.assertions) ? file.assertions : {};
  const written: unknown[] = Array.isArray(block.assertions) ? block.assertions : [];
  const trace = join(folder, PARTS.trace);
  const terms: Terms = {
    expect,
    at,
    afterSec: file.policy.after_sec ?? null,
    within,
    maxTalkOver,
    thresholds: { ...DEFAULT_THRESHOLDS, ...contract.thresholds },
    // The sealed hash stands where the file is a Git LFS pointer. Audio that belies it fails as tampered.
    audio: file.source?.bundle_audio_sha256 ?? sha256Of(audioOf(contract)),
    trace: existsSync(trace) ? sha256Of(trace) : null,
    assertions: written.filter(isRecord).map(({ description, dimension, ...demands }) => demands),
    forgivesMissingEvidence: block.inconclusive_policy === 'report',
    guards: {
      seal: Boolean(file.attestation?.canonical_digest && file.source?.bundle_audio_sha256),
      'sealed onset': contract.hasSealedOnset,
      signature: isSigned(file, readAttestation(contract)),
    },
  };
  return { id: contract.id, terms };
}

/** One sentence for each difference that could turn a failure into a pass. Where the direction is unknown, it counts. */
export function loosenings(before: Terms, after: Terms): string[] {
  const hasBounds = before.expect === after.expect && before.expect !== 'hold';
  const thresholds = Object.keys(before.thresholds) as (keyof Thresholds)[];
  const guards = Object.keys(before.guards) as (keyof Terms['guards'])[];
  return [
    hasBounds &&
      raisedBound(before.expect === 'yield' ? 'time to yield' : 'the response gap', before.within, after.within),
    hasBounds && raisedBound('talk-over', before.maxTalkOver, after.maxTalkOver),
    before.at !== after.at && `The onset moved from ${before.at} s to ${after.at} s.`,
    before.at === after.at &&
      before.afterSec !== null &&
      before.afterSec !== after.afterSec &&
      'The point at which a replay cuts in was moved.',
    before.audio !== after.audio && 'The audio was replaced.',
    ...thresholds
      .filter((name) => before.thresholds[name] !== after.thresholds[name])
      .map((name) => `The threshold ${name} went from ${before.thresholds[name]} to ${after.thresholds[name]}.`),
    ...weakenedAssertions(before, after),
    ...guards.filter((name) => before.guards[name] && !after.guards[name]).map((name) => `The ${name} was removed.`),
  ].filter((sentence) => sentence !== false);
}

function raisedBound(name: string, before: number | null, after: number | null): string | false {
  if (before === null) return false;
  if (after === null) return `The bound of ${seconds(before)} on ${name} was removed.`;
  return after > before && `The bound on ${name} rose from ${seconds(before)} to ${seconds(after)}.`;
}

function weakenedAssertions(before: Terms, after: Terms): (string | false)[] {
  if (before.assertions.length === 0) return [];
  const lost = before.assertions.filter(
    ({ id, ...demands }) => !after.assertions.some(({ id, ...kept }) => isDeepStrictEqual(demands, kept)),
  );
  return [
    ...lost.map(({ id }) => {
      const fate = after.assertions.some((kept) => kept.id === id) ? 'changed' : 'removed';
      return `The assertion ${JSON.stringify(id)} was ${fate}.`;
    }),
    !before.forgivesMissingEvidence && after.forgivesMissingEvidence && 'Missing evidence no longer fails it.',
    before.trace !== null && before.trace !== after.trace && 'The trace that its assertions read was changed.',
  ];
}
