import { randomBytes } from 'node:crypto';

const PREFIX = 'CA';

/** It has the shape of Twilio's `callSid`, which it stands as. */
export const createCallId = (): string => PREFIX + randomBytes(16).toString('hex');

/** The id's 32 digits. They are also those of its `streamSid` and of the trace in its `traceparent`, so one search finds all three. */
export const toTraceId = (callId: string): string => callId.slice(PREFIX.length);
