import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { portablePath, readJson, rounded, validate, writeJson } from '@hotato/base';
import { hashFile } from '@hotato/core';
import type { PastScan, ScanHistoryJson } from '@hotato/schema';
import { validateScanHistory } from './generated/validators.js';
import type { Scan } from './scan.js';

const KEPT = 1000;

/** Adds a scan to the history in `folder`, and gives that folder's scans, this one last. One that found nothing new is not added. */
export function recordScan({ root, calls, stability, timeToYield, responseGap }: Scan, folder: string): PastScan[] {
  const path = join(folder, 'scan-history.json');
  const scans = existsSync(path) ? validate(readJson(path), validateScanHistory).value.scans : [];
  const entry: PastScan = {
    dir: portablePath(root, folder),
    at: new Date().toISOString().replace(/\.\d+/, ''),
    digest: hashFile(Buffer.from(JSON.stringify(calls.map(({ warnings: _, ...call }) => call)))),
    scored_calls: stability?.runs ?? 0,
    stability: stability && rounded(stability.passAt1),
    time_to_yield_p95_sec: timeToYield.p95,
    response_gap_p95_sec: responseGap.p95,
  };
  const earlier = scans.filter(({ dir }) => dir === entry.dir);
  if (earlier.at(-1)?.digest === entry.digest) return earlier;
  writeJson(path, {
    kind: 'hotato.scan-history',
    version: 1,
    scans: [...scans, entry].slice(-KEPT),
  } satisfies ScanHistoryJson);
  return [...earlier, entry];
}
