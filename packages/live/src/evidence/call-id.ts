import { randomBytes } from 'node:crypto';

const PREFIX = 'CA';
/** These digits make a call's id a valid UUID too, and tell it from any other UUID that a span holds. */
const STAMP = '407a4707';
/** The digit after the stamp. */
const VARIANTS = { call: '8', stream: '9' };
const ID = /(?:CA|MZ)[\da-f]{32}|[\da-f]{8}-407a-4707-[89][\da-f]{3}-[\da-f]{12}/g;
const WHOLE_ID = new RegExp(`^(?:v3:)?(${ID.source})$`);

/** It has the shape of Twilio's `callSid`, which it stands as. */
export function createCallId(): string {
  const digits = randomBytes(12).toString('hex');
  return PREFIX + digits.slice(0, 8) + STAMP + VARIANTS.call + digits.slice(9);
}

/** The id's 32 digits. They are also those of its `streamSid` and of the trace in its `traceparent`, so one search finds all three. */
export const toTraceId = (callId: string): string => callId.slice(PREFIX.length);

/** The span that the agent's trace continues from. Nobody exports it. */
export const toParentSpanId = (callId: string): string => toTraceId(callId).slice(0, 16);

export const nameCallInHeaders = (callId: string): Record<string, string> => ({
  'x-hotato-call-id': callId,
  traceparent: `00-${toTraceId(callId)}-${toParentSpanId(callId)}-01`,
});

export const toStreamSid = (callId: string): string => `MZ${toTraceId(callId)}`;

/** For carriers whose ids are UUIDs. The call's has the id's digits, and its stream's differs in one. */
export const toUuid = (callId: string, kind: keyof typeof VARIANTS): string =>
  toTraceId(callId).replace(/^(.{8})(.{4})(.{4}).(.{3})/, `$1-$2-$3-${VARIANTS[kind]}$4-`);

/** As Telnyx's `call_control_id`. */
export const toControlId = (callId: string): string => `v3:${callId}`;

function toDigits(id: string): string {
  if (!id.includes('-')) return toTraceId(id);
  const digits = id.replaceAll('-', '');
  return digits.slice(0, 16) + VARIANTS.call + digits.slice(17);
}

/** The digits of a text that is one of a call's ids, in any carrier's shape, and nothing more. */
export function readCallDigits(text: string): string | undefined {
  const id = WHOLE_ID.exec(text)?.[1];
  return id && toDigits(id);
}

/** The digits of every call whose id a text mentions. */
export const findCallDigits = (text: string): string[] => text.match(ID)?.map(toDigits) ?? [];

/** Whether the digits are those of a call that hotato placed, in any process. */
export const isTestCall = (digits: string): boolean => digits.startsWith(STAMP, 8);
