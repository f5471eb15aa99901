import { resolve } from 'node:path';
import { HotatoError, isRecord, readJson, validate } from '@hotato/base';
import type { IncidentJson } from '@hotato/schema';
import { refuseBareMoments } from './bare-moments.js';
import { validateAutopsy, validateScan } from './generated/validators.js';
import { findAutopsyFolder, isInvestigation, readInvestigation } from './saved.js';

/** The incidents of a saved scan, autopsy or investigation, in the order in which `FILE#N` counts them. */
export interface SavedMoments {
  /** Each has the id of an autopsy and its number there, and nothing else. */
  readonly incidents: readonly IncidentJson[];
  readonly calls: number;
  /** Where `locate` finds them: in this state, or else by their ids, in `folder` if that is not the usual one. */
  readonly state?: string;
  readonly folder?: string;
  readonly looksSwapped?: boolean;
}

const INCIDENT_ID = /^apx-[\da-f]{12}#\d+$/;

/** It refuses a file with no incident. */
export function listSavedMoments(path: string, usualFolder: string): SavedMoments {
  const saved = readMoments(path);
  const [first] = saved.incidents;
  if (!first) throw new HotatoError('missing_input', `${path} has no incidents, so there is nothing to file.`);
  if (!saved.incidents.every(({ id }) => INCIDENT_ID.test(id)))
    throw new HotatoError('invalid_file', `${path} has an incident whose id was edited. Examine the calls again.`);
  const folder = findAutopsyFolder(first.id, usualFolder, path, saved.folder);
  return { ...saved, folder: resolve(folder) === resolve(usualFolder) ? undefined : folder };
}

function readMoments(path: string): SavedMoments {
  const document = /\.json$/i.test(path) ? readJson(path) : undefined;
  const fields = isRecord(document?.value) ? document.value : {};
  refuseBareMoments(fields, path);
  if (document && isInvestigation(fields))
    return { incidents: readInvestigation(document, path).value.incidents, calls: 1, state: path };
  if (document && 'incidents' in fields) {
    const { incidents, looks_swapped: looksSwapped } = validate(document, validateAutopsy).value;
    return { incidents, calls: 1, looksSwapped };
  }
  if (document && 'worst' in fields) {
    const { worst, calls, channel_order: order, autopsy_dir: savedIn } = validate(document, validateScan).value;
    const folder = typeof savedIn === 'string' ? savedIn : undefined;
    return { incidents: worst, calls: calls.length, folder, looksSwapped: order?.looks_swapped };
  }
  throw new HotatoError(
    'invalid_file',
    `${path} is not the JSON of this tool's sweep, scan or autopsy. Run one of them, and name the file that it saves, such as hotato-output/scan.json.`,
  );
}
