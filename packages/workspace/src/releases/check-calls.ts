import { statSync } from 'node:fs';
import { exists } from '@hotato/base';
import { hashFile } from '@hotato/core';
import { type Finding, gatherClues, mergeFindings } from '@hotato/findings';
import { toCallId } from '../ingest/stored-call.js';

/** The files of a check's audio, as its run named them. */
export function listRecordings(finding: Finding): readonly string[] {
  const { recordings = [] } = gatherClues(finding);
  return recordings.length > 0 ? recordings : [finding.evidence.recording ?? []].flat();
}

/** By each check's key, the ids that its calls would have once ingested. The audio is never copied, so retention has one place to reach. */
export const identifyCalls = (findings: readonly Finding[]): Map<string, string[]> =>
  new Map(mergeFindings(findings).map((finding) => [finding.key, listHashes(finding).map(toCallId)]));

function listHashes(finding: Finding): string[] {
  const { kind, sha256 } = finding.evidence;
  if (kind !== 'live') return sha256 === undefined ? [] : [sha256];
  // A replay's own hash is that of the audio which it played.
  return listRecordings(finding).flatMap((path) => (exists(path) && statSync(path).isFile() ? hashFile(path) : []));
}
