import { isRecord } from '@hotato/base';
import { parseEmbedded } from '../evidence/embedded.js';
import { isNoncommittal } from './commitment.js';
import { type Field, listFields, readField, statesSuccess } from './fields.js';
import { readProse } from './prose.js';
import { pickGravest, type Sign, soften } from './sign.js';
import type { ToolPurpose } from './tool.js';

/** The keys under which a transport or an SDK puts the result proper. */
const WRAPPER =
  /^(results?|response|body|data|output|value|content|payload|json|text|structured content|meta|response metadata)$/;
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
export const readResult = (result: unknown, tool: ToolPurpose): Sign | undefined =>
  readValue(result, tool, 0) ?? (isHollow(parseEmbedded(result), tool) ? 'unclear' : undefined);

/** Whether a tool that acts has nothing to show for it: null for what it should have made, or words that do not say yes. */
function isHollow(result: unknown, tool: ToolPurpose): boolean {
  if (typeof result === 'string') return isNoncommittal(result, tool);
  if (!isRecord(result) || !tool.acts) return false;
  const fields = listFields(result);
  const [only, other] = fields.filter(({ value }) => value !== null);
  if (!only) return fields.some(({ key }) => IDENTIFYING.test(key) || tool.isNamedFor(key));
  return !other && (MESSAGE.test(only.key) || WRAPPER.test(only.key)) && isHollow(only.value, tool);
}

function readValue(given: unknown, tool: ToolPurpose, depth: number): Sign | undefined {
  if (depth > MAX_DEPTH) return 'unclear';
  const value = parseEmbedded(given);
  if (typeof value === 'string') return readText(value, tool);
  if (Array.isArray(value)) return readList(value, tool, depth + 1);
  if (isRecord(value)) return readRecord(listFields(value), tool, depth + 1);
  return value === false && !tool.isLookup ? 'unclear' : undefined;
}

function readText(text: string, tool: ToolPurpose): Sign | undefined {
  if (text.includes(' ') && tool.wasGiven(text)) return undefined;
  // A tracer's limit on length leaves JSON that cannot be parsed.
  if (/^\s*(\[\s*)?\{/.test(text))
    return CUT_SHORT_FAILURE.test(text) ? 'failed' : tool.isLookup ? undefined : 'unclear';
  return readProse(text, tool);
}

function readList(items: readonly unknown[], tool: ToolPurpose, depth: number): Sign | undefined {
  const signs = items.map((item) => (tool.isLookup && isFound(item) ? undefined : readValue(item, tool, depth)));
  const gravest = pickGravest(signs);
  return signs.every((sign) => sign === gravest) ? gravest : tool.isLookup ? soften(gravest) : 'unclear';
}

function readRecord(fields: readonly Field[], tool: ToolPurpose, depth: number): Sign | undefined {
  if (isProgressNote(fields)) return 'unfinished';
  if (isLostError(fields)) return 'failed';
  const isOfRecord = isIdentified(fields);
  const claimsSuccess = fields.some((field) => statesSuccess(field, tool));
  const readAll = (field: Field): Sign | undefined => {
    const { key, value } = field;
    const isFinding =
      typeof value === 'string' && tool.isLookup && isOfRecord && !/^(message|result|output)$/.test(key);
    const inside = (): Sign | undefined => (isFinding ? undefined : readValue(value, tool, depth));
    // Beside an id and a status such as "sent", this is the text of a message.
    if (key === 'body' && isOfRecord && claimsSuccess && typeof parseEmbedded(value) === 'string') return undefined;
    // The success of an envelope says nothing of what is in it.
    if (WRAPPER.test(key) || (key === 'status' && isRecord(value))) return inside();
    if (MESSAGE.test(key)) return claimsSuccess ? soften(inside()) : inside();
    const sign = pickGravest([readField(field, tool, isOfRecord), readDetail(field, tool, isOfRecord, inside)]);
    return claimsSuccess && sign === 'unclear' ? undefined : sign;
  };
  return pickGravest(fields.map(readAll));
}

/** A failure in a remark or in a nested record may be another's, unless the tool is named for that record. */
function readDetail(
  { key, value }: Field,
  tool: ToolPurpose,
  isOfRecord: boolean,
  readInside: () => Sign | undefined,
): Sign | undefined {
  if (REMARK.test(key)) return isOfRecord && /^(title|note|description)$/.test(key) ? undefined : soften(readInside());
  if (typeof value !== 'object' || PAST.test(key) || (tool.isLookup && isFound(value))) return undefined;
  const sign = readInside();
  return sign === 'failed' && !tool.isLookup && key.split(' ').some(tool.isNamedFor) ? sign : soften(sign);
}

/** Pipecat's note that a slow tool has started. */
const isProgressNote = (fields: readonly Field[]): boolean =>
  Object.entries({ type: 'async_tool', status: 'running' }).every(([key, value]) =>
    fields.some((field) => field.key === key && field.value === value),
  );

/** JSON keeps nothing of a JavaScript error but its braces. */
const isLostError = ([only, other]: readonly Field[]): boolean =>
  !other && only?.key === 'error' && isRecord(only.value) && Object.keys(only.value).length === 0;
