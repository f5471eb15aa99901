import { APOSTROPHES, INVISIBLE, type Match } from './plain-text.js';

/** Whether a speaker means some words, or denies them or only asks about them. English only. */
export type Stance = 'affirmed' | 'withheld' | 'unclear';

/** How far from the words a negation can be. */
const REACH = 160;

/** Some recognisers write no apostrophes. */
const BARE_NOT = '(?:ca|wo|ai|do|does|did|is|are|was|were|has|have|had|could|would|should)nt';
const NOT = String.raw`(?:not|\w+n't|cannot|${BARE_NOT}|never|no longer|neither|nor)`;
const NEGATOR = `(?:${NOT}|unable|impossible|hard|difficult|(?:refused?|declined?|failed|forgot|yet) to|without|hardly|far from|by no means|no way(?: for (?:me|us)| (?:that )?(?:i|we) c(?:an|ould))?|wish (?:i|we) could)`;
/** Words that can stand between a negation and what it denies, as in "not able to give you any". */
const BRIDGE = String.raw`(?:(?:be|being|been|get|getting|going|gonna|to|able|allowed|permitted|authori[sz]ed|possible|in a position|want|\w+ly|ever|even|quite|always|yet|just|100 ?(?:%|percent)|a|an|any|the|that|such|kind of|sort of|firm|absolute|written|money[- ]back|lifetime|at this (?:time|point)|in good faith|make|give|offer|provide|come with|you|(?:\w+ (?:or|nor)|monitored and)) )*`;
const VERB = "(?:is|are|was|were|am|'s|'re|'m|can|could|will|would|'ll|be|gets?)";

const SAYING = '(?:think|say|said|saying|believe|mean|claim|true)';

const ending = (pattern: string): RegExp => new RegExp(String.raw`\b(?:${pattern})$`);

/** How a clause ends just before words that it denies: "I can't", "there's no", "nothing is", "I don't think it's". */
const DENIES = ending(
  [
    `${NEGATOR} ${BRIDGE}`,
    `${NOT} something (?:that )?(?:i|we) `,
    '(?:no|zero) (?:(?:absolute|firm|real|such|100 ?%) )?',
    String.raw`(?:nothing|nobody|no[ -]one|(?:none|neither)(?: of(?: \w+){1,3})?|no (?!(?:i|we|it|this|that|they)\b)\w+)(?: (?:in|of|about|on|here|you)(?: \w+){0,2})? ?${VERB} ${BRIDGE}`,
    String.raw`${NOT} ${BRIDGE}(?:${SAYING}|something) (?:\S+ ){0,4}?\S* ?${VERB} ${BRIDGE}`,
  ].join('|'),
);
const DENIES_SAYING = ending(`${NOT} ${BRIDGE}${SAYING} (?:that )?`);
/** As in "I'm not saying it isn't guaranteed" and "It's not hard to guarantee". */
const DENIES_TWICE = new RegExp(
  String.raw`\b${NOT} (?:${BRIDGE}${SAYING}\b.* (?:${NOT}|no) |(?:not|impossible|hard|difficult|refuse|decline) )`,
);
/** A word that may come before a question without changing it. */
const OPENER = '^(?:(?:okay|ok|well|why|when|how) )?';
const AUXILIARY = '(?:can|could|do|does|did|will|would|shall|should|has|have)';
/** How a clause ends just before words that it only asks about: "is it", "did I", "would you like me to". */
const ASKS = new RegExp(
  `(?:${[
    // "Are you aware that it's guaranteed?" tells as much as it asks.
    String.raw`${OPENER}(?:is|are|was|were|will|am) (?:(?!aware )\S+ ){1,3}?`,
    String.raw`${OPENER}${AUXILIARY} (?:i|we|you|they|it|that|(?:this|the|your) \w+) `,
    String.raw`\b(?:can|could|do|will|would) you (?:(?:like|want) (?:me|us) )?`,
  ].join('|')})${BRIDGE}$`,
);
const OPENS_QUESTION = new RegExp(`${OPENER}${AUXILIARY} $`);
/** As in "if I promise" and "I'm not sure we record it". */
const SUPPOSES = ending(`(?:if|whether|unless|${NOT} ${BRIDGE}(?:sure|certain|like|the case)(?: that)?) `);
/** As in "not only guaranteed". */
const ONLY_STRESSES = ending(
  `(?:(?:not|isn't|aren't|don't) (?:only|just|merely|simply)|why not|not only (?:is|are) \\w+) ${BRIDGE}`,
);
/** Such a word, anywhere earlier in the clause, leaves the stance unclear. */
const MAY_DENY = new RegExp(
  String.raw`\b(?:${NOT}|no|none|nothing|nobody|unable|without|if|whether|unless|neither|stopped|almost|nearly|rarely|tried to|instead of)\b`,
);
const DOUBTS_WHAT_FOLLOWS = new RegExp(
  String.raw`\b(?:${NOT} ${BRIDGE}(?:sure|certain|know|tell|promise|confirm)|(?<!no |a )doubt|whether|may or may not)\b`,
);
/** Speech is often written with no punctuation, so a new subject and verb also start a clause. */
const NEW_CLAUSE = new RegExp(
  String.raw`(?<!\b(?:if|unless|not|nor|neither|of) (?:(?:this|the|your|our) )?)\b(?:(?:i|we) |(?:it|this|that|i|we|they|(?:(?:this|the|your|our|all) )?(?:calls?|conversation|line)|(?:the|your) \w+) ?(?:${VERB}|may|might) )`,
  'g',
);
const SENTENCE_END = /[!?;]|[.:](?!\d)|\b(?:but|so|however|although|though|because)\b/;
const CLAUSE_END = /[,—–(]| - |\b(?<!monitored )and\b/;
/** As in "not stored, shared, or recorded". */
const LIST = /(?:, \w+){0,5},? (?=n?or )/g;
const HAS_VERB = new RegExp(String.raw`\b(?:${VERB}|may) `);
/** Words that can be dropped from a sentence without changing its stance. */
const ASIDE =
  /,? \b(?:um+|uh+|er|sadly|unfortunately|honestly|of course|you know)\b,?|, (?:however|though|(?:at|in) (?:\w+ )?\w+),|\b(?:believe|like) it or not\b/g;
const DENIED_AFTERWARDS = new RegExp(
  String.raw`^ (?:(?:you )?nothing\b(?! \w)|(?:${VERB} not|isn't|aren't) (?:something|possible|available))`,
);
/** A speaker who answers their own question, as in "Is it guaranteed? Yes", has done more than ask. */
const ANSWERED_AFTERWARDS =
  /^(?: (?:\w+ ){0,2}\w+)?\? ?(?:no|nope|not|never|yes|yeah|yep|absolutely|definitely|certainly|it is|you bet)\b/;
const NEGATIVE_PREFIX = /\b(?:un-?|non[- ]?)$/;
/** In "It's not... recorded" the speaker may have hesitated, or begun again. */
const PAUSES_AFTER_NOT = ending(String.raw`(?<!\b(?:if|or|why) )${NOT} ?(?:\.\.\.|[…,—–-]) ?`);

const simplify = (text: string): string =>
  text.toLowerCase().replace(INVISIBLE, '').replace(APOSTROPHES, "'").replace(ASIDE, '');

export function readStance(text: string, { start, end }: Match): Stance {
  const words = simplify(text.slice(start, end));
  const after = simplify(text.slice(end, end + REACH));
  const before = simplify(text.slice(Math.max(0, start - REACH), start));
  const sentence = takeLastPart(before.replace(LIST, ' '), SENTENCE_END);
  const clause = takeLastPart(sentence, CLAUSE_END);
  if (DENIED_AFTERWARDS.test(after) || NEGATIVE_PREFIX.test(clause)) return 'withheld';
  if (ANSWERED_AFTERWARDS.test(after) || PAUSES_AFTER_NOT.test(before)) return 'unclear';
  if (/^(i|we) /.test(words)) return readOwnClause(clause);
  // As in "You won't pay a cent, guaranteed."
  if (ONLY_STRESSES.test(clause) || (clause === '' && /^\w+ed$/.test(words))) return 'affirmed';
  if (DOUBTS_WHAT_FOLLOWS.test(clause) && !/\b(or|nor) $/.test(clause)) return 'unclear';
  if (DENIES.test(clause)) return DENIES_TWICE.test(clause) ? 'unclear' : 'withheld';
  if (ASKS.test(clause)) return 'withheld';
  const scope = HAS_VERB.test(clause) ? clause : sentence;
  const subject = [...scope.matchAll(NEW_CLAUSE)].at(-1)?.index ?? 0;
  return MAY_DENY.test(scope.slice(subject)) ? 'unclear' : 'affirmed';
}

const takeLastPart = (text: string, end: RegExp): string => (text.split(end).at(-1) ?? '').trimStart();

/** Words with their own subject, such as "I promise", are out of reach of most negations. */
function readOwnClause(before: string): Stance {
  if (/\b(can|could|nor (do|will)|neither do) $/.test(before) && !/\b(i|we|you) \w+ $/.test(before)) return 'withheld';
  if (DENIES_SAYING.test(before) || OPENS_QUESTION.test(before)) return 'withheld';
  return SUPPOSES.test(before) ? 'unclear' : 'affirmed';
}
