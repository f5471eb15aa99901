import { basename, dirname, extname, resolve } from 'node:path';
import {
  type Document,
  HotatoError,
  isRecord,
  listDataFiles,
  quoteRefused,
  readData,
  type Status,
  suggest,
  validate,
} from '@hotato/base';
import { type Call, createCall } from '@hotato/core';
import type { LabelledCallFile, Rubric } from '@hotato/schema';
import { resolveWritten } from '../../assertions/source.js';
import { readEvidence } from '../../evidence/read.js';
import { validateLabelledCall } from '../../generated/validators.js';

/** A call, a rubric, and a person's verdict on the one by the other. */
export interface CalibrationCall {
  readonly id: string;
  readonly file: string;
  readonly rubric: Rubric;
  readonly call: Call;
  readonly label: Status;
  readonly split?: LabelledCallFile['split'];
}

const MAX_FILES = 20_000;
const SHAPE = 'Each needs a "rubric", a "transcript" and your "label".';

/** Reads each JSON or YAML file under `folder`, but for those that another names as its evidence. `rubrics` may be named by id. */
export function readLabelledCalls(folder: string, rubrics?: readonly Rubric[]): CalibrationCall[] {
  const files = listDataFiles(folder);
  if (files.length > MAX_FILES)
    throw new HotatoError('input_too_large', `${folder} is over the limit of ${MAX_FILES} files. Split it up.`);
  const evidence = new Set(files.flatMap(listNamedEvidence));
  const calls = files.filter((file) => !evidence.has(resolve(file))).map((file) => readLabelledCall(file, rubrics));
  if (calls.length === 0) throw new HotatoError('missing_input', `${folder} holds no JSON or YAML files. ${SHAPE}`);
  refuseSharedIds(calls);
  return calls;
}

/** A file that cannot be read here may be another's evidence. If it is not, it is refused when its turn comes. */
function listNamedEvidence(file: string): string[] {
  try {
    const { value } = readData(file);
    const named = isRecord(value) && 'rubric' in value ? [value.transcript, value.trace] : [];
    return named.flatMap((path) => (typeof path === 'string' ? resolve(resolveWritten(dirname(file), path)) : []));
  } catch (error) {
    if (error instanceof HotatoError) return [];
    throw error;
  }
}

function readLabelledCall(file: string, rubrics: readonly Rubric[] | undefined): CalibrationCall {
  const document = validate(withLowerCaseLabel(readData(file)), validateLabelledCall);
  const { id = basename(file, extname(file)), label, split } = document.value;
  return { id, file, label, split, rubric: findRubric(document, rubrics), call: readCall(file, document.value) };
}

/** Results print their status in capitals, and people copy that. */
function withLowerCaseLabel(document: Document): Document {
  const { value } = document;
  if (!isRecord(value) || typeof value.label !== 'string') return document;
  return { ...document, value: { ...value, label: value.label.trim().toLowerCase() } };
}

/** With a file of rubrics, its wording stands, since that is what a gate would ask. */
function findRubric({ value: { rubric }, placeOf }: Document<LabelledCallFile>, rubrics?: readonly Rubric[]): Rubric {
  const id = typeof rubric === 'string' ? rubric : rubric.id;
  const found = rubrics ? rubrics.find((each) => each.id === id) : rubric;
  if (typeof found === 'object') return found;
  const ids = rubrics?.map((each) => each.id) ?? [];
  const cause = rubrics
    ? `the file of rubrics has none with the id ${quoteRefused(id, ids)}. ${suggest(id, ids)}`
    : 'the rubric is named by its id. Add --rubrics FILE, or write the whole rubric here.';
  throw new HotatoError('invalid_file', `${placeOf(['rubric'])}: ${cause}`);
}

/** A transcript in plain text, as in "Agent: Hello.", and not a path. */
const isWrittenOut = (source: string): boolean => /\n|: /.test(source);

function readCall(file: string, { transcript, trace, roles }: LabelledCallFile): Call {
  function locate(source: typeof trace): string | object | undefined {
    if (typeof source !== 'string') return source ?? undefined;
    return isWrittenOut(source) ? { toJSON: () => source } : resolveWritten(dirname(file), source);
  }
  try {
    return createCall({
      name: file,
      stack: 'generic',
      ...readEvidence({ transcript: locate(transcript), trace: locate(trace), roles }),
    });
  } catch (error) {
    throw error instanceof HotatoError ? new HotatoError(error.code, `${file}: ${error.message}`) : error;
  }
}

function refuseSharedIds(calls: readonly CalibrationCall[]): void {
  const files = new Map<string, string>();
  for (const { id, file } of calls) {
    const other = files.get(id);
    if (other) throw new HotatoError('invalid_file', `${file} has the same id as ${other}. Give each its own "id".`);
    files.set(id, file);
  }
}
