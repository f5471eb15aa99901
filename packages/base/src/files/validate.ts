import { HotatoError } from '../errors.js';
import { suggest } from '../suggest.js';
import { clipped } from '../wording.js';
import type { DataPath, Document } from './document.js';

/** The part of an ajv error that a message needs. */
interface SchemaError {
  readonly keyword: string;
  readonly instancePath: string;
  readonly message?: string;
  readonly params: Readonly<Record<string, unknown>>;
  readonly data?: unknown;
  readonly parentSchema?: { readonly properties?: object; readonly errorMessage?: string };
}

/** A schema from `schema/`, compiled at build time. */
export interface Validator<T> {
  (value: unknown): value is T;
  errors?: SchemaError[] | null;
}

/** Checks a document against a schema, and names the place and the cure of its first fault. */
export function validate<T>(document: Document, validator: Validator<T>): Document<T> {
  if (validator(document.value)) return document as Document<T>;
  const errors = validator.errors ?? [];
  // A misspelt key also makes the right one go missing; the misspelling is the cause.
  const error =
    errors.find(({ keyword }) => keyword === 'additionalProperties') ??
    errors.find(({ parentSchema }) => parentSchema?.errorMessage) ??
    (errors[0] as SchemaError);
  const path = readPath(error);
  const key = error.params.additionalProperty as string | undefined;
  const place = document.placeOf(key === undefined ? path : [...path, key]);
  throw new HotatoError(
    'invalid_file',
    `${place}: ${explain(error, path.length > 0 ? clipped(renderPath(path)) : (document.topName ?? 'the top level'))}`,
  );
}

function explain({ keyword, params, message, data, parentSchema }: SchemaError, subject: string): string {
  if (keyword === 'additionalProperties') {
    const key = clipped(String(params.additionalProperty));
    return `${subject} has an unknown key, "${key}". ${suggest(key, Object.keys(parentSchema?.properties ?? {}))}`;
  }
  if (parentSchema?.errorMessage) return `${subject} ${parentSchema.errorMessage}.`;
  if (['minItems', 'minLength', 'minProperties'].includes(keyword) && params.limit === 1)
    return `${subject} is empty. Fill it in.`;
  switch (keyword) {
    case 'required':
      return `${subject} needs "${params.missingProperty}". Add it.`;
    case 'enum':
      return `${subject} cannot be ${clipped(JSON.stringify(data))}. ${suggest(clipped(typeof data === 'object' ? JSON.stringify(data) : String(data)), (params.allowedValues as unknown[]).map(String))}`;
    case 'const':
      return `${subject} must be ${JSON.stringify(params.allowedValue)}${data === String(params.allowedValue) ? ', without quotes' : ''}.`;
    case 'type':
      return `${subject} must be of type ${String(params.type).replaceAll(',', ' or ')}, not ${nameType(data)}.`;
    default:
      return `${subject} ${message}.`;
  }
}

function nameType(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

function readPath({ instancePath }: SchemaError): DataPath {
  const segments = instancePath.split('/').slice(1);
  return segments.map((part) => (/^\d+$/.test(part) ? Number(part) : part.replaceAll('~1', '/').replaceAll('~0', '~')));
}

function renderPath(path: DataPath): string {
  return path.map((part, index) => (typeof part === 'number' ? `[${part}]` : index > 0 ? `.${part}` : part)).join('');
}
