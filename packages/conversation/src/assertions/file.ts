import { dirname } from 'node:path';
import {
  type DataPath,
  type Document,
  HotatoError,
  isRecord,
  nearestTo,
  packageFile,
  quoteCommand,
  readData,
  type Validator,
  validate,
} from '@hotato/base';
import type { InconclusivePolicy } from '@hotato/schema';
import { validateAssertions } from '../generated/validators.js';
import { type PreparedAssertion, prepareAssertions } from './prepare.js';

export interface AssertionFile {
  readonly assertions: readonly PreparedAssertion[];
  readonly policy?: InconclusivePolicy;
}

const COMMAND_FOR: Readonly<Record<string, string>> = {
  'hotato.conversation-test': 'test run',
  'hotato.suite': 'suite run',
  'hotato.scenario': 'simulate',
};

const DECIDING_KEYS = ['version', 'assertions', 'inconclusive_policy'];

export const readAssertionFile = (path: string): AssertionFile => parseAssertionFile(readData(path), dirname(path));

/** Paths in the document are relative to `folder`. */
export function parseAssertionFile(document: Document, folder: string): AssertionFile {
  refuseMisfit(document);
  const { assertions, inconclusive_policy: policy } = validate(dropPackNotes(document), validateAssertions).value;
  return { assertions: prepareAssertions(document, ['assertions'], assertions, folder), policy };
}

/** A pack is a file with a name or a title. Its other keys are free, but for one that may be meant to decide something. */
function dropPackNotes(document: Document): Document {
  const { value } = document;
  if (!isRecord(value) || !('name' in value || 'title' in value)) return document;
  const mayDecide = ([key, content]: [string, unknown]): boolean =>
    nearestTo(key, DECIDING_KEYS) !== undefined ||
    /inconclusive/i.test(key) ||
    content === 'fail' ||
    content === 'refuse' ||
    holdsChecks(content);
  return { ...document, value: Object.fromEntries(Object.entries(value).filter(mayDecide)) };
}

const holdsChecks = (content: unknown): boolean =>
  findKey(content, 'kind') !== undefined && findKey(content, 'id') !== undefined;

/** Validates a test, suite or scenario. */
export function validateTestFile<T>(document: Document, validator: Validator<T>, kind: string): T {
  refuseMisfit(document, kind);
  return validate(document, validator).value;
}

/** Names the two mistakes for which a schema's message would not say what to do. */
function refuseMisfit(document: Document, kind?: string): void {
  const given = isRecord(document.value) ? document.value.kind : undefined;
  if (given !== kind && typeof given === 'string' && Object.hasOwn(COMMAND_FOR, given)) {
    const place = document.placeOf(['kind']);
    throw new HotatoError(
      'invalid_file',
      `${place}: this is a ${given}. Run it with ${quoteCommand(`${COMMAND_FOR[given]} FILE`)}.`,
    );
  }
  const blended = findKey(document.value, 'overall_score');
  if (blended) {
    throw new HotatoError(
      'invalid_file',
      `${document.placeOf(blended)}: there is no "overall_score", as one number would hide a failure. Remove it.`,
    );
  }
}

function findKey(value: unknown, wanted: string): DataPath | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const below = key === wanted ? [] : findKey(child, wanted);
    if (below) return [key, ...below];
  }
  return undefined;
}

/** The assertion files that ship in `packs/`. */
export const PACKS = ['required-disclosure', 'prohibited-language', 'pii-leak', 'identity-verification-order'] as const;

export const findPack = (name: string): string => packageFile('packs', `${name}.yaml`);
