/** What the last words of a reply say of its end. English only: in another language, only a question mark tells. */
export type ReplyEnd = 'holding' | 'over' | 'unsure';

const A_WHILE = '(moment|second|sec|minute|tick)s?';
const WORK =
  'check|look|see|find|pull|get|process|verify|search|fetch|confirm|try|do|work|update|bring|run|put|book|issue';
const HOLDING = new RegExp(
  [
    String.raw`\b(one|1|a|just a|few|couple of) (quick )?${A_WHILE}\b(?! ago)`,
    String.raw`\b(hold|hang) (on|tight|the line)\b|\bplease (hold|wait)\b|\bbear with\b|\bstand by\b|\bright back\b`,
    String.raw`\b(let me|let's|let us|i'll|i will|while i|going to) (\w+ ){0,2}(${WORK})\b`,
    String.raw`(^|\b(i'm|i am|still|just|now) )(checking|looking|searching|processing|working|pulling|fetching|verifying)\b`,
    String.raw`\b(almost|nearly) (there|done)\b|\bstill \w+ing\W*$`,
  ].join('|'),
);
const ASKS = /^(\w+, )?(what|which|who|when|where|why|how|is|are|do|does|did|can|could|would|will|shall|should|may)\b/;
const INVITES =
  /\b(let me know|tell me|please (say|state|enter|press|give|provide|confirm|repeat)|go ahead$|anything else)/;
const FAREWELL = /\b(good.?bye?|bye|take care|have an? \w+ (day|night|evening|weekend|one))\b/;
const COURTESY = /^(please|thanks|thank you|ok|okay)\W*$/;

export function readReplyEnd(text: string): ReplyEnd {
  const sentences = text
    .toLowerCase()
    .replaceAll('’', "'")
    .split(/(?<=[.?!。？！])\s+/);
  const last = sentences.findLast((sentence) => !COURTESY.test(sentence))?.trim() ?? '';
  if (ASKS.test(last) || INVITES.test(last) || FAREWELL.test(last)) return 'over';
  if (HOLDING.test(last)) return 'holding';
  return /[?？؟]$/.test(last) ? 'over' : 'unsure';
}
