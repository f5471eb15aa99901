import { dirname, join, relative, resolve } from 'node:path';
import {
  type Document,
  exists,
  HotatoError,
  isRecord,
  portablePath,
  quoteCommand,
  readJson,
  validate,
} from '@hotato/base';
import {
  type Call,
  type IncidentKind,
  type Label,
  labelIn,
  readStoredThresholds,
  resolveThresholds,
  toStoredThresholds,
} from '@hotato/core';
import type { AutopsyInputJson, AutopsyJson } from '@hotato/schema';
import { type CallFile, computeAudioId, listAudioPaths, openCall, performAutopsy } from './autopsy.js';
import { refuseBareMoments } from './bare-moments.js';
import { validateAutopsy, validateInvestigation } from './generated/validators.js';

/** An incident, with its call read again. */
export interface Located {
  /** Such as `apx-0123456789ab#2`. */
  readonly id: string;
  readonly call: Call;
  readonly file: CallFile;
  readonly kind: IncidentKind;
  readonly atSec: number;
  readonly label?: Label & { readonly at: number };
  readonly otherwise?: 'yield' | 'hold';
  /** Set where an investigation took its channels to be right, or the user confirmed them. */
  readonly isOrderAccepted?: boolean;
  /** Set where it was named by its recording, which was then examined with the default settings. */
  readonly isFoundAnew?: boolean;
}

export const toSavedPath = (id: string, folder: string): string => join(folder, `${id}.json`);

export function toSavedInput(file: CallFile, folder: string): AutopsyInputJson {
  return {
    files: listAudioPaths(file).map((path) => portablePath(path, folder)),
    caller_channel: file.callerChannel,
    agent_channel: file.agentChannel,
    stack: file.stack,
    thresholds: toStoredThresholds(resolveThresholds(file.thresholds)),
  };
}

export function parseReference(reference: string): { what: string; rank: number } {
  const [, what, rank] = /^(.+)#([1-9]\d*)$/s.exec(reference.trim()) ?? [];
  if (what) return { what, rank: Number(rank) };
  throw new HotatoError(
    'usage_error',
    'The argument names no incident. Write it as "autopsy" prints it, with its number, such as apx-0123456789ab#1.',
  );
}

/**
 * Finds `WHAT#N`: the Nth incident of an autopsy's id, of its JSON file or of a recording, or the Nth of a scan's JSON
 * file or an investigation's state. `folder` holds the saved autopsies, and `moved` is where the recording is now.
 */
export function locateIncident(reference: string, folder: string, moved?: CallFile['input']): Located {
  const { what, rank } = parseReference(reference);
  if (/^apx-[\da-f]{12}$/.test(what)) {
    const path = toSavedPath(what, folder);
    if (exists(path)) return inSaved(path, rank, folder, moved);
    throw new HotatoError(
      'file_not_found',
      `There is no ${path}. Run ${quoteCommand('autopsy FILE')} on the recording from this folder, or name its output folder with --from.`,
    );
  }
  if (!/\.json$/i.test(what)) return inRecording(what, rank);
  const document = readJson(what);
  const { value } = document;
  refuseBareMoments(value, what);
  if (isInvestigation(value))
    return { ...inAutopsy(readInvestigation(document, what), rank, dirname(what), moved), isOrderAccepted: true };
  if (!isRecord(value) || !Array.isArray(value.worst)) return inSaved(what, rank, folder, moved);
  const id = String(pickIncident(value.worst, rank, what)?.id);
  return locateIncident(
    id.startsWith('apx-') ? id : what,
    findAutopsyFolder(id, folder, what, value.autopsy_dir),
    moved,
  );
}

/** Where the autopsy of an incident of the file at `path` is. The usual folder comes last, since there the same id may be of another reading. */
export function findAutopsyFolder(incidentId: string, usual: string, path: string, savedIn: unknown): string {
  const folders = [dirname(path), ...(typeof savedIn === 'string' ? [savedIn] : [])];
  return folders.find((folder) => exists(toSavedPath(incidentId.split('#')[0] as string, folder))) ?? usual;
}

export function pickIncident<T>(incidents: readonly T[], rank: number, owner: string): T {
  const incident = incidents[rank - 1];
  if (incident) return incident;
  const has = incidents.length === 0 ? 'no incidents' : `incidents 1 to ${incidents.length}`;
  throw new HotatoError(
    'usage_error',
    `${owner} has ${has}, so there is no #${rank}. To pin any other moment, use ${quoteCommand('contract create --stereo FILE --onset SECONDS --expect LABEL --id ID --out contracts')}.`,
  );
}

function inRecording(input: string, rank: number): Located {
  const file = { input, stack: 'generic' } as const;
  const call = openCall(file);
  const { id, incidents } = performAutopsy(file, call);
  const { kind, span, failed, otherwise } = pickIncident(incidents, rank, input);
  return {
    id: `${id}#${rank}`,
    call,
    file,
    kind,
    atSec: span.start,
    label: failed?.label,
    otherwise,
    isFoundAnew: true,
  };
}

function inSaved(path: string, rank: number, folder: string, moved: CallFile['input'] | undefined): Located {
  const document = validate(readJson(path), validateAutopsy);
  // Printed JSON may have been saved anywhere, but its paths start from the output folder.
  return inAutopsy(document, rank, path.endsWith(`${document.value.id}.json`) ? dirname(path) : folder, moved);
}

/** Whether it is what `investigate` prints, or the state that it keeps. */
export const isInvestigation = (value: unknown): boolean =>
  isRecord(value) && (value.kind === 'investigate' || value.kind === 'investigate-state');

/** The autopsy in an investigation's state, unless its moments may get no verdict. */
export function readInvestigation(document: Document, path: string): Document<AutopsyJson> {
  if (!isRecord(document.value) || !('autopsy' in document.value))
    throw new HotatoError(
      'invalid_file',
      `${path} is not the state that "investigate" keeps. Run that on the recording, and name the file that it saves.`,
    );
  const { autopsy, verdict_status: status } = validate(document, validateInvestigation).value;
  if (!status.eligible)
    throw new HotatoError('not_scorable', `No moment of ${path} can get a verdict. ${status.reason}`);
  return { value: autopsy, placeOf: (place) => document.placeOf(['autopsy', ...place]) };
}

/** Its paths start from `base`. */
function inAutopsy(document: Document<AutopsyJson>, rank: number, base: string, moved?: CallFile['input']): Located {
  const { id, audio_id: audioId = id, input, incidents } = document.value;
  const { kind_key, t_sec, label, other_label } = pickIncident(incidents, rank, id);
  const [first = '', agent] = input.files.map((each) => relative('.', resolve(base, each)));
  const file: CallFile = {
    input: moved ?? (agent === undefined ? first : { caller: first, agent }),
    callerChannel: input.caller_channel,
    agentChannel: input.agent_channel,
    stack: input.stack,
    thresholds: readStoredThresholds(input.thresholds, document, ['input', 'thresholds']),
  };
  const lost = listAudioPaths(file).find((each) => !exists(each));
  if (lost)
    throw new HotatoError(
      'file_not_found',
      `${lost}, the recording of ${id}, is not there. If it has moved, name it with --stereo.`,
    );
  const call = openCall(file);
  if (computeAudioId(call) !== audioId)
    throw new HotatoError(
      'invalid_file',
      `${call.name} is no longer the recording of ${id}. Examine it again, with ${quoteCommand('autopsy FILE')} or ${quoteCommand('investigate FILE')}.`,
    );
  return {
    id: `${id}#${rank}`,
    call,
    file,
    kind: kind_key,
    atSec: t_sec,
    label: label ? { ...labelIn(label.expected), at: label.onset_sec } : undefined,
    otherwise: other_label ?? undefined,
  };
}
