import { isRecord } from '@hotato/base';
import { parseEmbedded } from '../evidence/embedded.js';
import { type Field, listFields, readField, statesSuccess } from './fields.js';
import { readProse } from './prose.js';
import { pickGravest, type Sign, soften } from './sign.js';
import type { Tool } from './tool.js';

/** The keys under which a transport or an SDK puts the result proper. */
const WRAPPER =
  /^(results?|response|body|data|output|value|content|payload|json|text|structured content|meta|response metadata|status)$/;
const MESSAGE = /^(message|msg|detail|status message)$/;
const REMARK = /^(reason|details|description|title|note|info|summary|warning)$/;
const PAST = /^(last|previous|prior|old|original|history|attempts|events|logs?)\b/;
const IDENTIFYING = /(^| )(id|sid|number|reference|name|amount|date|order)$/;
const OF_THE_REQUEST = /^(request|trace|correlation|tool|call)\b/;
const CUT_SHORT_FAILURE = /["'](error["']: ?["'{]\S\S|(ok|success)["']: ?false|status["']: ?["'](error|failed))/i;
/** Each string of JSON may hold as many levels again. */
const MAX_DEPTH = 100;

const isIdentified = (fields: readonly Field[]): boolean =>
  fields.some(({ key }) => IDENTIFYING.test(key) && !OF_THE_REQUEST.test(key));

const isFound = (value: unknown): boolean => isRecord(value) && isIdentified(listFields(value));

/** The gravest sign in what a tool returned, or undefined if nothing speaks against its success. */
export function readResult(given: unknown, tool: Tool, depth = 0): Sign | undefined {
  if (depth > MAX_DEPTH) return 'unclear';
  const value = parseEmbedded(given);
  if (typeof value === 'string') return readText(value, tool);
  if (Array.isArray(value)) return readList(value, tool, depth + 1);
  if (isRecord(value)) return readRecord(listFields(value), tool, depth + 1);
  return value === false && !tool.isLookup ? 'unclear' : undefined;
}

function readText(text: string, tool: Tool): Sign | undefined {
  if (tool.wasGiven(text)) return undefined;
  // A tracer's limit on length leaves JSON that cannot be parsed.
  if (/^\s*(\[\s*)?\{/.test(text))
    return CUT_SHORT_FAILURE.test(text) ? 'failed' : tool.isLookup ? undefined : 'unclear';
  return readProse(text, tool);
}

function readList(items: readonly unknown[], tool: Tool, depth: number): Sign | undefined {
  const signs = items.map((item) => (tool.isLookup && isFound(item) ? undefined : readResult(item, tool, depth)));
  const gravest = pickGravest(signs);
  return signs.every((sign) => sign === gravest) ? gravest : tool.isLookup ? soften(gravest) : 'unclear';
}

function readRecord(fields: readonly Field[], tool: Tool, depth: number): Sign | undefined {
  // Pipecat's note that an asynchronous tool has started.
  if (hasField(fields, 'type', 'async_tool') && hasField(fields, 'status', 'running')) return 'unfinished';
  // JSON keeps nothing of a JavaScript error but its braces.
  if (
    fields.length === 1 &&
    fields[0]?.key === 'error' &&
    isRecord(fields[0].value) &&
    Object.keys(fields[0].value).length === 0
  )
    return 'failed';
  const isOfRecord = isIdentified(fields);
  const claimsSuccess = fields.some((field) => statesSuccess(field, tool));
  const readInside = ({ key, value }: Field): Sign | undefined => {
    if (typeof value === 'string' && tool.isLookup && isOfRecord && !/^(message|result|output)$/.test(key))
      return undefined;
    if (WRAPPER.test(key) && (key !== 'status' || isRecord(value))) return readResult(value, tool, depth);
    if (MESSAGE.test(key)) return claimsSuccess ? undefined : readResult(value, tool, depth);
    if (REMARK.test(key))
      return isOfRecord && /^(title|note|description)$/.test(key) ? undefined : soften(readResult(value, tool, depth));
    if (typeof value !== 'object' || PAST.test(key) || (tool.isLookup && isFound(value))) return undefined;
    const sign = readResult(value, tool, depth);
    return sign === 'failed' && !tool.isLookup && key.split(' ').some(tool.isNamedFor) ? sign : soften(sign);
  };
  const sign = pickGravest(fields.flatMap((field) => [readField(field, tool, isOfRecord), readInside(field)]));
  if (!claimsSuccess) return sign;
  if (sign === 'failed' || sign === 'unfinished') return sign;
  const messages = fields.filter(({ key }) => MESSAGE.test(key));
  return soften(pickGravest(messages.map(({ value }) => readResult(value, tool, depth))));
}

const hasField = (fields: readonly Field[], key: string, value: string): boolean =>
  fields.some((field) => field.key === key && field.value === value);
