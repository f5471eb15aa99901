import { randomBytes } from 'node:crypto';

const PREFIX = 'CA';

/** It has the shape of Twilio's `callSid`, which it stands as. */
export const createCallId = (): string => PREFIX + randomBytes(16).toString('hex');

/** The id's 32 digits. They are also those of its `streamSid` and of the trace in its `traceparent`, so one search finds all three. */
export const toTraceId = (callId: string): string => callId.slice(PREFIX.length);

/** The span that the agent's trace continues from. Nobody exports it. */
export const toParentSpanId = (callId: string): string => toTraceId(callId).slice(0, 16);

export const nameCallInHeaders = (callId: string): Record<string, string> => ({
  'x-hotato-call-id': callId,
  traceparent: `00-${toTraceId(callId)}-${toParentSpanId(callId)}-01`,
});

/** The digits of a text that is a `callSid` or a `streamSid`, and nothing more. */
export const readCallDigits = (text: string): string | undefined => /^(?:CA|MZ)([\da-f]{32})$/.exec(text)?.[1];

/** The digits of every `callSid` and `streamSid` that a text mentions. */
export const findCallDigits = (text: string): string[] => text.match(/(?<=CA|MZ)[\da-f]{32}/g) ?? [];
