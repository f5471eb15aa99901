import type { Sign } from './sign.js';

export const SYSTEM_ERROR =
  /\bE(CONN(REFUSED|RESET|ABORTED)|TIMEDOUT|NOTFOUND|AI_AGAIN|HOSTUNREACH|PIPE|NOENT|ACCES)\b|^\[Errno /;

/** What frameworks and runtimes put in place of a result. */
const STOCK_ANSWERS: readonly (readonly [RegExp, Sign])[] = [
  // Vapi
  [/^No result returned\b/i, 'failed'],
  // Pipecat
  [/^The function \S+ (failed|is not (currently )?available)\b/, 'failed'],
  [/^CANCELLED: this tool call\b/, 'failed'],
  [/^IN_PROGRESS$/, 'unfinished'],
  // LiveKit
  [/^(Unknown function|Arguments parsing failed|Invalid arguments for|Same tool \S+ is already running)\b/, 'failed'],
  [/^The tool \S+ has updated, message:/, 'unfinished'],
  // OpenAI's Agents SDK
  [/^(Tool \S+ (not found|timed out)|Multiple handoffs detected)\b/, 'failed'],
  // Python, Node and Java
  [/^Traceback \(most recent call last\)/m, 'failed'],
  [/^(Uncaught )?[\w.$]{0,200}[a-zA-Z](Error|Exception)(:|\(| \[|$)/, 'failed'],
  [SYSTEM_ERROR, 'failed'],
  // An HTTP reply, as Python prints it, and a SOAP fault
  [/^<Response \[[45]\d\d|<faultstring>/, 'failed'],
  [/^(40[0134]|42[29]|50[0234])$/, 'unclear'],
  // A value that was lost on its way into a string
  [/^(undefined|NaN|\[object (Object|Promise)]|<coroutine object .*)$/, 'unclear'],
];

export const readStockAnswer = (text: string): Sign | undefined =>
  STOCK_ANSWERS.find(([pattern]) => pattern.test(text))?.[1];
