import { isRecord } from '@hotato/base';
import { CANCELLED, DONE, toWords } from './phrases.js';
import type { Sign } from './sign.js';
import { isHttpError, isSuccessStatus, readStatus } from './status.js';
import { SYSTEM_ERROR } from './stock-answers.js';
import type { ToolPurpose } from './tool.js';

/** One field of a result, with its key as plain words. */
export interface Field {
  readonly key: string;
  readonly value: unknown;
}

const SUCCESS_FLAG = /^(is |was )?(ok|success|successful|succeeded)$/;
const ERROR =
  /^((is|has|user|validation|field|api|tool|function) )?(errors?|err|exception|fault)( ?(message|msg|code|type|text|description|details?|reason)s?)?$|^(errno|traceback|stack ?trace|timed out)$/;
const FAILURE =
  /^((is|has) )?(failed|declined|denied|rejected|aborted)$|^(failure|fail|decline)( (reason|code|message))?$/;
const FAILURE_COUNT = /^(failures|problems?|violations|failed \w+|(error|failure) count)$/;
const STATUS = /^(status|state|outcome|ack|code|(status|result|response) (code|type|text)|tool result status)$/;
const HTTP_STATUS = /^(status|(status|http|http status|response) ?code|http ?status( code)?|httpstatus code)$/;
const KIND = /^(type|object|kind|level|severity|name)$/;
const NAMES_ERROR = /^(\w+_)?(error|ERROR)$|^failure$|^\w*(Error|Exception)$/;
const NOTHING = /^(|0+|none|null|nil|false|ok|success|n\/a|no ?errors?)$/;

export const listFields = (record: Readonly<Record<string, unknown>>): Field[] =>
  Object.entries(record).map(([key, value]) => ({ key: toWords(key), value }));

/** Many APIs always send an error field, and leave it empty. */
function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return !value.some(Boolean);
  if (isRecord(value)) return Object.values(value).every((part) => part !== false && isEmpty(part));
  return !value || NOTHING.test(toWords(String(value)));
}

const isNo = (value: unknown): boolean => typeof value !== 'object' && /^(false|no|0)$/i.test(String(value));

export const statesError = ({ key, value }: Field): boolean => ERROR.test(key) && !isEmpty(value);

export function statesSuccess({ key, value }: Field, tool: ToolPurpose): boolean {
  if (value === true) return SUCCESS_FLAG.test(key) || (!key.includes(' ') && isOwnVerb(key, tool));
  return /^(status|state)$/.test(key) && typeof value === 'string' && isSuccessStatus(toWords(value), tool);
}

const isOwnVerb = (word: string, tool: ToolPurpose): boolean =>
  (/ed$/.test(word) && tool.isNamedFor(word)) || (word === 'sent' && tool.isNamedFor('send'));

/** Reads a flag, an error or a status. `isOfRecord` is as for `readStatus`. */
export function readField(field: Field, tool: ToolPurpose, isOfRecord: boolean): Sign | undefined {
  const { key, value } = field;
  if (statesError(field) || (SUCCESS_FLAG.test(key) && isNo(value))) return 'failed';
  if (HTTP_STATUS.test(key) && isHttpError(value)) return 'failed';
  if (/^(exit|return) ?code$/.test(key)) return isEmpty(value) ? undefined : 'failed';
  if (FAILURE.test(key) && !isEmpty(value)) {
    if (tool.isLookup) return isOfRecord ? undefined : 'unclear';
    return typeof value === 'number' || Array.isArray(value) ? 'unclear' : 'failed';
  }
  if (STATUS.test(key)) return readStatusField(field, tool, isOfRecord);
  if (KIND.test(key)) return typeof value === 'string' && NAMES_ERROR.test(value) ? 'failed' : undefined;
  if (key === 'timeout') return value === true ? 'failed' : undefined;
  if (key === 'retryable') return typeof value === 'boolean' && !isOfRecord ? 'unclear' : undefined;
  return tool.isLookup ? undefined : readSideField(field, tool, isOfRecord);
}

function readStatusField({ key, value }: Field, tool: ToolPurpose, isOfRecord: boolean): Sign | undefined {
  if (value === false) return key === 'status' && !(tool.isLookup && isOfRecord) ? 'failed' : undefined;
  // A code of 404 may be a door's, and one below zero is JSON-RPC's.
  if (key === 'code' && (isHttpError(value) || (typeof value === 'number' && value < 0)))
    return isOfRecord ? 'unclear' : 'failed';
  if (typeof value === 'number' && value < 0) return 'unclear';
  if (typeof value !== 'string' || (tool.acts && tool.isNamedFor(key) && tool.wasGiven(value))) return undefined;
  return /^[45]\d\d\b/.test(value) || SYSTEM_ERROR.test(value)
    ? 'failed'
    : readStatus(toWords(value), tool, isOfRecord);
}

/** Such as `refund_status` or `booked`, which may or may not be about the tool's own work. */
function readSideField({ key, value }: Field, tool: ToolPurpose, isOfRecord: boolean): Sign | undefined {
  const words = key.split(' ');
  const last = words.at(-1) as string;
  const isOwn = words.some(tool.isNamedFor);
  if (/^(last|previous|prior|old|original) /.test(key)) return undefined;
  if (FAILURE_COUNT.test(key) || last === 'error') return isEmpty(value) ? undefined : 'unclear';
  if (last === 'status' && typeof value === 'string' && readStatus(toWords(value), tool) === 'failed')
    return isOwn ? 'failed' : 'unclear';
  if (value === true) return CANCELLED.test(key) && !tool.cancels && !isOfRecord ? 'unclear' : undefined;
  if (value !== false) return undefined;
  const isOwnDeed = tool.acts && isOwnVerb(last, tool) && (!tool.cancels || /^(cancel|delet|remov)/.test(last));
  if (isOwnDeed || (SUCCESS_FLAG.test(last) && isOwn)) return 'failed';
  const isOutcome = /^(completed|processed|confirmed|approved|accepted)$/.test(last);
  const mayBeOutcome = DONE.test(last) || /^(available|eligible|found|valid)$/.test(last);
  return isOwnVerb(last, tool) || isOutcome || (mayBeOutcome && !isOfRecord) ? 'unclear' : undefined;
}
