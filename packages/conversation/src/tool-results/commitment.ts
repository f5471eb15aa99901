import { CANCELLED, DONE, NO_FAULT, REASSURANCE } from './phrases.js';
import type { ToolPurpose } from './tool.js';

/** "Booked" and "booking you", and not "the booking engine". */
const VERB_IN_USE = /\b\w{1,30}(?:ed\b|ing(?= (?:you|your|the|it|now|to)\b))/g;
/** With a figure among them, so few words are a value, such as "Tuesday at 9". */
const MAX_VALUE_WORDS = 3;
/** Nothing, a code, an id or a day. */
const BARE_VALUE = /^(?:\w?|[A-Z]{2,8}|[a-z]{1,4}[_-]\w+|\w+day)$/;
const RECEIPT_HEAD =
  /^(?:your )?(?:appointment|booking|reservation|table|ticket|refund|payment|order|case|new \w+):? /i;
const RECEIPT_WORD = /\d|^\p{Lu}\p{Ll}|^(?:is|for|at|on|with|under|in|to|of|the|am|pm)[,.!]?$/u;

/** As in "Table for 4 at 7pm under Smith": figures and names, with no verb that could say no. */
function isReceipt(text: string): boolean {
  const details = text.replace(RECEIPT_HEAD, '');
  return details !== text && /\d/.test(details) && details.split(' ').every((word) => RECEIPT_WORD.test(word));
}

const isValue = (text: string): boolean =>
  BARE_VALUE.test(text) || (/\d/.test(text) && text.split(' ', MAX_VALUE_WORDS + 1).length <= MAX_VALUE_WORDS);

/** No list holds every way to say no. So a tool that acts, and answers in words, must say yes. */
export function isNoncommittal(given: string, tool: ToolPurpose): boolean {
  if (!tool.acts || isValue(given.trim()) || isReceipt(given.trim()) || tool.wasGiven(given)) return false;
  const text = tool
    .excuseOwnVerb(given.toLowerCase().replaceAll('_', ' ').replaceAll('’', "'"))
    .replace(NO_FAULT, 'fine');
  const saysOwnVerb = text.match(VERB_IN_USE)?.some(tool.isNamedFor);
  return !saysOwnVerb && ![DONE, CANCELLED, REASSURANCE].some((yes) => yes.test(text));
}
