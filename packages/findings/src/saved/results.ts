import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type Document, HotatoError, isRecord, readJson, validate } from '@hotato/base';
import { hashFile } from '@hotato/core';
import { validateResults } from '@hotato/findings/validators';
import type { CheckJson, ConfigFile } from '@hotato/schema';
import { broken, describePlace, type Finding, named, type Reason } from '../finding.js';
import type { Measurement } from '../measurements.js';
import { mergeFindings } from '../order.js';
import { asRead, findWorkflowRun } from '../tiers/grade.js';
import { parseVector } from '../tiers/ladder.js';
import { withSavedClues } from './clues.js';
import { type CamelCase, toCamelCase, toSnakeCase } from './keys.js';
import { listShard, type SavedShard } from './shards.js';

export type SavedCheck = CamelCase<CheckJson>;

export interface ReadOptions {
  /** Whether they are taken for today's results, and not for a record of the past. */
  readonly mustBeFresh?: boolean;
  /** Whether this very run wrote the file a moment ago, so that its checks keep their tiers. */
  readonly isOwn?: boolean;
  /** A workflow run whose files count as scored, as do those of the one that this process is part of. */
  readonly followedRun?: string;
}

export interface SavedFindings {
  readonly findings: readonly Finding[];
  /** Whoever gives a verdict on the findings passes these to `noticeMissingShards`. */
  readonly shards: readonly SavedShard[];
}

/** Reads and merges results files, whether or not they make a whole run. */
export const readResults = (paths: readonly string[], options?: ReadOptions): Finding[] =>
  mergeFindings(paths.flatMap((path) => readResultsFile(path, options).findings));

export function readResultsFile(path: string, options?: ReadOptions): SavedFindings {
  const document = readJson(path);
  if (isRecord(document.value) && document.value.tool === 'hotato' && !('checks' in document.value))
    throw new HotatoError(
      'invalid_file',
      `${path} is a command's JSON, and no results file. Write one with --results FILE.`,
    );
  const findings = markSource(parseResults(document, path, options), path, options);
  return { findings, shards: listShard(document, path) };
}

/** A file that is taken for today's results may be an earlier release's, which only a workspace can tell. */
export const markSource = (findings: readonly Finding[], savedIn: string, options?: ReadOptions): readonly Finding[] =>
  options?.mustBeFresh ? findings.map((finding) => ({ ...finding, savedIn })) : findings;

export function parseResults(document: Document, path: string, options: ReadOptions = {}): Finding[] {
  const { mustBeFresh, isOwn, followedRun } = options;
  const { checks, config_files: configs = [], workflow_run: writtenIn } = validate(document, validateResults).value;
  const read = writtenIn && [findWorkflowRun(), followedRun].includes(writtenIn) ? 'same_workflow_run' : 'saved';
  const claimed = toCamelCase(checks).map(fromSavedCheck);
  const findings = isOwn ? claimed : claimed.map((finding) => asRead(finding, read));
  const edited = mustBeFresh && configs.find((config) => wasEditedSince(path, config));
  if (!edited) return findings;
  const text = `${path} is from before ${edited.path} was edited, so a run since then may have failed to start. Run the tests again.`;
  return [...findings, broken('stale results', text)];
}

/** A runner whose config does not parse runs none of hotato's code, and so leaves the last run's file as it was. */
function wasEditedSince(results: string, config: ConfigFile): boolean {
  const path = resolve(dirname(results), config.path);
  const stats = existsSync(path) ? statSync(path) : undefined;
  return stats?.isFile() === true && stats.mtimeMs > statSync(results).mtimeMs && hashFile(path) !== config.sha256;
}

/** It keeps the evidence tier that is written, so it is for what hotato itself has kept. A user's file goes through `parseResults`. */
export function fromSavedCheck(check: SavedCheck): Finding {
  const { key, source, id, title, file, line, variant, status, measurements, otherTimes = [], label } = check;
  const subject = { source, name: key, id, title, file, line, variant };
  const place = describePlace(subject);
  // In a file with no codes, only its lack of measurements shows that a contract was not trusted.
  const code = source === 'contract' && status === 'fail' && measurements.length === 0 ? 'untrusted' : 'unknown';
  const times = [...measurements, ...otherTimes.map((time): Measurement => ({ ...time, bound: null, isAside: true }))];
  const finding = named(
    { ...subject, name: place && key.endsWith(place) ? key.slice(0, -place.length) : key },
    {
      status,
      terms: check.terms ?? (label ? { label } : {}),
      evidence: { kind: check.evidence, sha256: check.sha256, recording: check.recording },
      reasons: check.reasons.map((text, index) => ({
        code: (check.reasonCodes?.[index] ?? code) as Reason['code'],
        text,
      })),
      faults: check.faults,
      assertions: check.assertions,
      measurements: [...new Map(times.map((time) => [time.name, time])).values()],
      reliability: check.reliability,
      advice: check.advice,
      sketch: check.timeline,
      vector: parseVector(toSnakeCase(check.evidenceVector)),
    },
  );
  return withSavedClues(finding, check.clues);
}
