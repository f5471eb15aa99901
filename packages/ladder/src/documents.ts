import { statSync } from 'node:fs';
import {
  type Document,
  exists,
  HotatoError,
  isRecord,
  readEditedJson,
  readJson,
  validate,
  withFile,
  writeJson,
} from '@hotato/base';
import type { ApplyJson, PatchFile, PlanFile, TuneJson } from '@hotato/schema';
import { validateApplied, validatePatch, validatePlan, validateTune } from './generated/validators.js';

/** The command that writes each kind of document. */
const WRITERS = {
  plan: 'plan',
  patch: 'patch',
  tune: 'tune --format json',
  apply: 'apply --format json',
} as const;

type Kind = keyof typeof WRITERS;

/** Undefined for any other JSON. */
function nameKind(value: unknown): Kind | undefined {
  if (!isRecord(value)) return undefined;
  if (value.kind === 'fix-plan' || (typeof value.schema === 'string' && value.schema.startsWith('hotato.fixplan.')))
    return 'plan';
  return value.kind === 'patch' || value.kind === 'tune' || value.kind === 'apply' ? value.kind : undefined;
}

function readKind(path: string, wanted: Kind): Document {
  const document = readEditedJson(path);
  const kind = nameKind(document.value);
  if (kind === wanted) return document;
  const found = kind ? `is the JSON of "${WRITERS[kind]}"` : 'is some other JSON';
  throw new HotatoError('invalid_file', `${path} ${found}. Give the file that "${WRITERS[wanted]}" wrote.`);
}

export const readPlan = (path: string): PlanFile => validate(readKind(path, 'plan'), validatePlan).value;

export const readPatch = (path: string): PatchFile => validate(readKind(path, 'patch'), validatePatch).value;

export const readTune = (path: string): TuneJson => validate(readKind(path, 'tune'), validateTune).value;

export const readApplied = (path: string): ApplyJson => validate(readKind(path, 'apply'), validateApplied).value;

/** Whether the patch stands for a run that no single threshold can fix. */
export const isFunnelPatch = ({ plan_decision }: PatchFile): boolean =>
  plan_decision === 'do_not_tune_single_threshold';

/** Undefined for a file that is not JSON, too. */
function nameKindAt(path: string): Kind | undefined {
  try {
    return nameKind(readJson(path).value);
  } catch (error) {
    if (error instanceof HotatoError && error.code === 'invalid_file') return undefined;
    throw error;
  }
}

export const isTuneResult = (path: string): boolean =>
  withFile('read', path, () => statSync(path)).isFile() && nameKindAt(path) === 'tune';

/** It replaces an earlier document of the same kind, and no other file. */
export function saveDocument(path: string, document: PlanFile | PatchFile): void {
  const kind = nameKind(document);
  if (exists(path) && nameKindAt(path) !== kind)
    throw new HotatoError('file_exists', `${path} exists, and is not a ${kind}. Choose another name with --out.`);
  writeJson(path, document);
}
