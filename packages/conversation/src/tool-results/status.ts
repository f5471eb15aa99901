import {
  anyPhrase,
  CALL_FAULT,
  CANCELLED,
  DONE,
  MISGIVING,
  NEGATION,
  NO_FAULT,
  NOT_FOUND,
  OBSTACLE,
  REFUSAL,
} from './phrases.js';
import type { Sign } from './sign.js';
import type { ToolPurpose } from './tool.js';

const BROKEN = anyPhrase(
  'resource exhausted|error|errored|err|exception|timeout|timedout|crashed|faulted|internal$|throttled|^(?:nok|ko|not ok)',
);
const FAILED = anyPhrase('fail|failed|failure');
const STOPPED = anyPhrase(
  'offline|down|killed|busy|blocked|dropped|conflict|unanswered|unreachable|abandoned|interrupted|incomplete|noanswer',
);
const DOUBTFUL = anyPhrase('partial|terminated|voicemail|waitlist\\w*|^needs|^no$|^e\\d+$');
/** From a lookup, these may be the state of what it found. */
const STATE_OR_FAULT = /^((\w+ )?fail(ed|ure)?|unsuccessful|invalid|missing|aborted)$/;
const WAITING = /^(pending|processing|running|in ?progress|started|waiting|awaiting|executing)\b/;
const HTTP_ERROR = /^[45]\d\d$/;

export const isHttpError = (code: unknown): boolean => typeof code !== 'object' && HTTP_ERROR.test(String(code));

export const isSuccessStatus = (words: string, tool: ToolPurpose): boolean =>
  readStatus(words, tool) === undefined && (DONE.test(words) || (tool.cancels && CANCELLED.test(words)));

/**
 * Reads a status or a code, such as "card declined". `isOfRecord` if it is among the fields of something that the tool
 * returned, whose state it may well be.
 */
export function readStatus(given: string, tool: ToolPurpose, isOfRecord = false): Sign | undefined {
  // Most statuses are one word of success, and the phrases below take tens of milliseconds to compile.
  if (DONE.exec(given)?.[0] === given) return undefined;
  const words = tool.excuseOwnVerb(given).replace(NO_FAULT, 'ok');
  if (tool.isLookup) {
    if (BROKEN.test(words)) return 'failed';
    if (STATE_OR_FAULT.test(words)) return isOfRecord ? undefined : 'unclear';
    const isOutage =
      /^(unavailable|down)$/.test(words) && !isOfRecord && !['availability', 'slot'].some(tool.isNamedFor);
    if (isOutage || NOT_FOUND.test(words)) return 'unclear';
    return CALL_FAULT.test(words) ? 'failed' : undefined;
  }
  if ([BROKEN, FAILED, CALL_FAULT, REFUSAL, OBSTACLE, NEGATION, STOPPED].some((fault) => fault.test(words)))
    return 'failed';
  if (WAITING.test(words)) return 'unfinished';
  return DOUBTFUL.test(words) || MISGIVING.test(words) || (CANCELLED.test(words) && !tool.cancels)
    ? 'unclear'
    : undefined;
}
