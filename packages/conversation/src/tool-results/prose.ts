import {
  CALL_FAULT,
  CANCELLED,
  DONE,
  LOOKUP_TROUBLE,
  MISGIVING,
  NEGATION,
  NO_FAULT,
  NOT_FOUND,
  OBSTACLE,
  REASSURANCE,
  REFUSAL,
  UNDER_WAY,
} from './phrases.js';
import type { Sign } from './sign.js';
import { readStatus } from './status.js';
import { readStockAnswer } from './stock-answers.js';
import type { Tool } from './tool.js';
import { toWords } from './words.js';

const ERROR_TAG = /<(?:\w+_)?error>|\[error]/g;
const MARKUP = /<\/?\w[^<>]{0,200}>|[[\]_*]/g;
const CLAUSE_END = /[.!?;](?:\s|$)|\n|, | (?=(?:but|however|although|except)\b)/;
const CONTRAST = /^(but|however|although|except)\b/;
const APOLOGY = /^(?:(?:i'm |we're |i am |we are )?sorry|unfortunately|i apologi[sz]e|warning)[,.:!]? (?:but )?/;
/** Why a thing was done, and what to do should it go wrong. */
const ASIDE =
  /\b(?:because|since|after|due to|following|if|unless|as (?:it|the|they)|in case|reason:|(?<=\w )(?:that|which)(?= (?:had|was|failed))) [^.!?;,\n]*/g;
/** As in "Refunded the failed order". */
const DESCRIBING =
  /(?<=^the |previously |ed (?:\w{1,4} )?|(?:for|of|about) (?:\w{1,4} )?)(?:failed|declined|rejected|expired|invalid|duplicate|wrong) (?!to\b)(?=\w)/g;
const CALLERS_CHOICE = /\b(?:customer|caller|patient|guest) (?:declined|refused)\b/g;
const UNDONE = /(?:\bnot|n't) (?:been |yet )?(\w+ed)\b/;
/** "Booked" and "booking you", and not "the booking engine". */
const VERB_IN_USE = /\b\w{1,30}(?:ed\b|ing(?= (?:you|your|the|it|now|to)\b))/g;
/** With a figure among them, so few words are a value, such as "Tuesday at 9". */
const MAX_VALUE_WORDS = 3;
const CANCELLED_THING = /\b(\w+) (?:was |has been |is )?cancell?ed\b/;

/** Reads a result that is text: a framework's stock answer, a bare code, or sentences in English. */
export function readProse(given: string, tool: Tool): Sign | undefined {
  const text = given.trim();
  const stock = readStockAnswer(text);
  if (stock) return stock;
  if (!/^[\w-]{1,80}\.?$/.test(text)) return readSentences(text, tool);
  // Pipecat writes this for a call that the caller interrupted, and a tool may mean it of an order.
  if (text === 'CANCELLED') return tool.cancels || tool.isLookup ? 'unclear' : 'failed';
  return readStatus(toWords(text), tool);
}

/** No list holds every way to say no. So a tool that acts, and answers with a sentence, must say yes. */
export function isNoncommittal(given: string, tool: Tool): boolean {
  const text = tool.excuseOwnVerb(given.trim().toLowerCase()).replace(NO_FAULT, 'fine');
  const words = text.split(' ', MAX_VALUE_WORDS + 1).length;
  const isValue = words === 1 || (words <= MAX_VALUE_WORDS && /\d/.test(text));
  if (!tool.acts || isValue || tool.wasGiven(given)) return false;
  const saysOwnVerb = text.match(VERB_IN_USE)?.some(tool.isNamedFor);
  return !saysOwnVerb && ![DONE, CANCELLED, REASSURANCE].some((yes) => yes.test(text));
}

function readSentences(given: string, tool: Tool): Sign | undefined {
  const text = tool
    .excuseOwnVerb(given.toLowerCase())
    .replaceAll('’', "'")
    .replace(ERROR_TAG, 'error: ')
    .replace(MARKUP, ' ')
    .replace(/[^\S\n]{2,}|[^\S\n ]/g, ' ')
    .trimStart()
    .replace(NO_FAULT, 'fine');
  const clauses = splitClauses(text);
  const [lead = ''] = clauses;
  if (tool.isLookup) return readFinding(clauses);
  if (isDone(lead, tool)) return readSmallPrint(text, tool);
  if ([CALL_FAULT, REFUSAL, OBSTACLE].some((fault) => fault.test(lead))) return 'failed';
  if (NEGATION.test(lead) && !isDoneLater(clauses, tool) && lead.split(/\W+/).some(tool.isNamedFor)) return 'failed';
  if (UNDER_WAY.test(lead)) return 'unfinished';
  const cancelled = CANCELLED_THING.exec(lead)?.[1];
  if (cancelled !== undefined && isOwnWork(cancelled, tool)) return 'unclear';
  if (clauses.some((clause) => CALL_FAULT.test(clause))) return 'unclear';
  return [REFUSAL, OBSTACLE, NEGATION, MISGIVING].some((doubt) => doubt.test(text)) ? 'unclear' : undefined;
}

const splitClauses = (text: string): string[] =>
  text
    .replace(APOLOGY, '')
    .split(CLAUSE_END)
    .map((clause) => clause.replace(/^[^\p{L}\d]+/u, '').trimEnd())
    .filter((clause) => clause !== '');

const isOwnWork = (noun: string, tool: Tool): boolean =>
  /^(request|transaction)$/.test(noun) || (/^(booking|payment|refund|transfer)$/.test(noun) && tool.isNamedFor(noun));

/** A lookup may return any text at all, so only its opening can tell of the call itself. */
function readFinding([lead = '', next = '']: readonly string[]): Sign | undefined {
  if (CALL_FAULT.test(lead.replace(ASIDE, ''))) return 'failed';
  const isInDoubt =
    NOT_FOUND.test(lead) || LOOKUP_TROUBLE.test(lead.replace(ASIDE, '')) || /^(error\b|(please )?try again)/.test(next);
  return isInDoubt ? 'unclear' : undefined;
}

const removeAsides = (text: string): string => text.replace(ASIDE, '').replace(DESCRIBING, '');

function isDone(lead: string, tool: Tool): boolean {
  const [main = ''] = removeAsides(lead).split(/: | \(| - | and /);
  if ([CALL_FAULT, REFUSAL, OBSTACLE, NEGATION, MISGIVING].some((fault) => fault.test(main))) return false;
  return DONE.test(main) || (tool.cancels && CANCELLED.test(main));
}

const isDoneLater = (clauses: readonly string[], tool: Tool): boolean => clauses.some((clause) => isDone(clause, tool));

/** What follows a success can only put it in doubt. */
function readSmallPrint(text: string, tool: Tool): Sign | undefined {
  const isDoubt = (clause: string): boolean =>
    CALL_FAULT.test(clause) ||
    REFUSAL.test(clause) ||
    /\b(errors?|failures?|false)\b/.test(clause) ||
    (OBSTACLE.test(clause) && !tool.cancels) ||
    (CONTRAST.test(clause) && [OBSTACLE, NEGATION, MISGIVING].some((doubt) => doubt.test(clause))) ||
    tool.isNamedFor(UNDONE.exec(clause)?.[1] ?? '');
  return splitClauses(removeAsides(text).replace(CALLERS_CHOICE, '')).some(isDoubt) ? 'unclear' : undefined;
}
