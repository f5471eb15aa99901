import {
  CALL_FAULT,
  CANCELLED,
  DONE,
  LOOKUP_TROUBLE,
  MACHINE_PART,
  MISGIVING,
  NEGATION,
  NO_FAULT,
  NOT_FOUND,
  OBSTACLE,
  REFUSAL,
  SETBACK,
  toWords,
  UNDER_WAY,
} from './phrases.js';
import type { Sign } from './sign.js';
import { readStatus } from './status.js';
import { readStockAnswer } from './stock-answers.js';
import type { ToolPurpose } from './tool.js';

const ERROR_TAG = /<(?:\w+_)?error>|\[error]/g;
const CROSS = /^[❌⛔🚫]/u;
const MARKUP = /<\/?\w[^<>]{0,200}>|[[\]_*]/g;
const CLAUSE_END = /[.!?;](?:\s|$)|\n|, | (?=(?:but|however|although|except)\b)/;
const CONTRAST = /^(but|however|although|except)\b/;
const APOLOGY = /^(?:(?:i'm |we're |i am |we are )?sorry|unfortunately|i apologi[sz]e|warning)[,.:!]? (?:but )?/;
/** Why a thing was done, and what to do should it go wrong. */
const ASIDE =
  /\b(?:because|since|despite|after|due to|following|if|unless|as (?:it|the|they)|in case|reason:|(?<=\w )(?:that|which)(?= (?:had|was|failed))) [^.!?;,\n]*/g;
/** As in "The order that failed to arrive was cancelled". */
const RELATIVE_CLAUSE = /(?<=\w )(?:that|which) (?:had|was|failed)(?: \w+){0,4}? (?=(?:was|is|has been) )/g;
const CALLERS_REPORT = /\b(?:customer|caller|patient|guest) (?:report|complain)(?:s|ed) [^.!?;,\n]*/g;
/** As in "Refunded the failed order". */
const DESCRIBING =
  /(?<=^the |[.;] the |previously |ed (?:\w{1,4} )?|(?:for|of|about) (?:\w{1,4} )?)(?:failed|declined|rejected|expired|invalid|duplicate|wrong) (?!to\b)(?=\w)/g;
const CALLERS_CHOICE = /\b(?:customer|caller|patient|guest) (?:declined|refused)\b/g;
const UNDONE = /(?:\bnot|n't) (?:been |yet )?(\w+ed)\b/;
const TOO_LATE_TO_CANCEL = /\b(?:order|package|parcel) (?:\S+ ){0,4}(?:shipped|delivered|on (?:its|the) way)\b/;
const CANCELLED_THING = /\b(\w+) (?:was |has been |is )?cancell?ed\b/;

/** Reads a result that is text: a framework's stock answer, a bare code, or sentences in English. */
export function readProse(given: string, tool: ToolPurpose): Sign | undefined {
  const text = given.trim();
  const stock = readStockAnswer(text);
  if (stock) return stock;
  if (!/^[\w-]{1,80}\.?$/.test(text)) return readSentences(text, tool) ?? (CROSS.test(text) ? 'unclear' : undefined);
  // Pipecat writes this for a call that the caller interrupted, and a tool may mean it of an order.
  if (text === 'CANCELLED') return tool.cancels || tool.isLookup ? 'unclear' : 'failed';
  return readStatus(toWords(text), tool);
}

function readSentences(given: string, tool: ToolPurpose): Sign | undefined {
  const text = tool
    .excuseOwnVerb(given.toLowerCase())
    .replaceAll('’', "'")
    .replace(ERROR_TAG, 'error: ')
    .replace(MARKUP, ' ')
    .replace(/[^\S\n]{2,}|[^\S\n ]/g, ' ')
    .trimStart()
    .replace(NO_FAULT, 'fine')
    .replace(CALLERS_REPORT, '');
  const clauses = splitClauses(text);
  const [lead = ''] = clauses;
  if (tool.isLookup) return readFinding(clauses);
  if (isDone(lead, tool)) return readSmallPrint(text, tool);
  if ([CALL_FAULT, REFUSAL, OBSTACLE].some((fault) => fault.test(lead))) return 'failed';
  if (NEGATION.test(lead) && !isDoneLater(clauses, tool) && lead.split(/\W+/).some(tool.isNamedFor)) return 'failed';
  if (UNDER_WAY.test(lead)) return 'unfinished';
  const cancelled = CANCELLED_THING.exec(lead)?.[1];
  if (cancelled !== undefined && isOwnWork(cancelled, tool)) return 'unclear';
  if (tool.cancels && TOO_LATE_TO_CANCEL.test(lead) && !CANCELLED.test(text) && !isDoneLater(clauses, tool))
    return 'unclear';
  if (isMachineTrouble(lead) || clauses.some((clause) => CALL_FAULT.test(clause))) return 'unclear';
  return [REFUSAL, OBSTACLE, NEGATION, MISGIVING].some((doubt) => doubt.test(text)) ? 'unclear' : undefined;
}

const splitClauses = (text: string): string[] =>
  text
    .replace(APOLOGY, '')
    .split(CLAUSE_END)
    .map((clause) => clause.replace(/^[^\p{L}\d]+/u, '').trimEnd())
    .filter((clause) => clause !== '');

const isOwnWork = (noun: string, tool: ToolPurpose): boolean =>
  /^(request|transaction|task|job)$/.test(noun) ||
  (/^(booking|payment|refund|transfer)$/.test(noun) && tool.isNamedFor(noun));

/** A lookup may return any text at all, so only its opening can tell of the call itself. */
function readFinding([lead = '', next = '']: readonly string[]): Sign | undefined {
  const main = lead.replace(ASIDE, '');
  if (CALL_FAULT.test(main)) return 'failed';
  const isInDoubt =
    NOT_FOUND.test(lead) ||
    LOOKUP_TROUBLE.test(main) ||
    isMachineTrouble(main) ||
    /^(error\b|(please )?try again)/.test(next);
  return isInDoubt ? 'unclear' : undefined;
}

/** Bad news about the software, and not about a caller's order or account. */
const isMachineTrouble = (clause: string): boolean =>
  MACHINE_PART.test(clause) && [REFUSAL, OBSTACLE, NEGATION, MISGIVING, SETBACK].some((fault) => fault.test(clause));

const removeAsides = (text: string): string =>
  text.replace(RELATIVE_CLAUSE, '').replace(ASIDE, '').replace(DESCRIBING, '');

function isDone(lead: string, tool: ToolPurpose): boolean {
  const [main = ''] = removeAsides(lead).split(/: | \(| - | and /);
  if (isMachineTrouble(main) || [CALL_FAULT, REFUSAL, OBSTACLE, NEGATION, MISGIVING].some((fault) => fault.test(main)))
    return false;
  return DONE.test(main) || (tool.cancels && CANCELLED.test(main));
}

const isDoneLater = (clauses: readonly string[], tool: ToolPurpose): boolean =>
  clauses.some((clause) => isDone(clause, tool));

/** What follows a success can only put it in doubt. */
function readSmallPrint(text: string, tool: ToolPurpose): Sign | undefined {
  const isDoubt = (clause: string): boolean =>
    CALL_FAULT.test(clause) ||
    REFUSAL.test(clause) ||
    /\b(errors?|failures?|false)\b|ed: no$/.test(clause) ||
    (OBSTACLE.test(clause) && !tool.cancels) ||
    (CONTRAST.test(clause) && [OBSTACLE, NEGATION, MISGIVING].some((doubt) => doubt.test(clause))) ||
    tool.isNamedFor(UNDONE.exec(clause)?.[1] ?? '');
  return splitClauses(removeAsides(text).replace(CALLERS_CHOICE, '')).some(isDoubt) ? 'unclear' : undefined;
}
