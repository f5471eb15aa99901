import type { TraceSpan } from '@hotato/core';
import { listFields } from './fields.js';
import { readSpanFields } from './outcome.js';
import { toWords } from './phrases.js';
import { readResult } from './result.js';
import { pickGravest } from './sign.js';
import { describeTool } from './tool.js';

const TRANSFER = describeTool('transfer');
const STATUS = /^((transfer|handoff|dial call|call) )?(status|state|outcome)$/;
const NOT_TAKEN = /^(voicemail|machine|cancell?ed|missed|no answer|busy|failed|declined|rejected)\b/;
const NOT_TAKEN_YET = /^(ringing|dial+ing|initiated|requested|queued|attempt\w*|connecting)$/;

/** Whether anyone took the call. Undefined if the span shows only that a hand-off was begun. */
export function wasTaken({ payload }: TraceSpan): boolean | undefined {
  const fields = listFields(payload);
  const statuses = fields.flatMap(({ key, value }) =>
    STATUS.test(key) && typeof value === 'string' ? toWords(value) : [],
  );
  const sign = pickGravest([readSpanFields(payload), readResult(payload.result, TRANSFER)]);
  const isUnanswered = fields.some(
    ({ key, value }) => /^(answered|connected|accepted|completed)$/.test(key) && value === false,
  );
  if (sign === 'failed' || isUnanswered || statuses.some((status) => NOT_TAKEN.test(status))) return false;
  return sign || statuses.some((status) => NOT_TAKEN_YET.test(status)) ? undefined : true;
}
