import type { Match } from '../plain-text.js';
import { wordSet } from './pieces.js';

/** How many words, letters or signs each side of an address may have. */
const MAX_PARTS = 64;
const CUE_REACH = 80;

interface Token extends Match {
  /** In lower case. */
  readonly text: string;
  readonly kind: 'word' | 'at' | 'dot' | 'joiner' | 'stop' | 'other';
}

const AT = /@|\bat[ -](?:the[ -]rate(?: of)?|sign|symbol)\b|[[(]at[\])]/.source;
const SPELLING_AID = /(?<=\b[a-z][,.]? )(?:as in|like in) [a-z]+/.source;
const TOKEN = `${AT}|${SPELLING_AID}|\\bdot(?=com\\b|org\\b|net\\b)|[\\p{L}\\p{N}\\p{M}]+(?:['’]\\p{L}+)?|\\bfull stop\\b|[^\\s,()[\\]]`;
let tokenPattern: RegExp | undefined;

const HESITATIONS = wordSet('um umm uh uhh uhm er erm ah hmm');
const DOTS = new Set(['dot', 'period', 'full stop']);
const JOINERS = wordSet('underscore dash hyphen plus _ - + %');
const ENDINGS = wordSet(
  'com org net edu gov mil int info biz app dev xyz tech online email mail health cloud example test',
);
const PROVIDERS = wordSet('gmail googlemail yahoo hotmail outlook icloud aol protonmail proton gmx comcast');
const DETERMINERS = wordSet('the a an your our my their his her its any some');
const FUNCTION_WORDS = wordSet(`
  this that these those all more us me you them him it we i they one is are was be been am it's that's we're i'm you're they're or and but to of for
  in on up out off from with by here there back over also just only not now look looks looking looked ${[...DETERMINERS].join(' ')}`);
/** Words that come before "at" and the name of a website. */
const LEADS_TO_A_SITE = wordSet(`
  online available website site page portal app store found located listed posted hosted live visit register apply
  enroll subscribe shop shopping order book pay buy download login signup browse check search start started go going
  work works working worked anytime time today tomorrow directly free instead again yourself details information
  instructions status account file`);
/** Verbs whose object is no name: "download forms at". */
const SITE_VERBS = wordSet('download manage view find browse buy pay book track check read see get compare update');
const CUE = /\be-?mail|\baddress\b|\binbox\b/i;

function listTokens(text: string): Token[] {
  tokenPattern ??= new RegExp(TOKEN, 'giu');
  const tokens = Array.from(text.matchAll(tokenPattern), ({ 0: written, index: start }): Token => {
    const word = written.toLowerCase().replace('’', "'");
    const end = start + written.length;
    return { text: word, start, end, kind: classify(word, text.slice(end, end + 8)) };
  });
  return tokens.filter((token) => !HESITATIONS.has(token.text) && !/^(?:as|like) in /.test(token.text));
}

function classify(word: string, following: string): Token['kind'] {
  if (/^(?:@|at|[[(]at.|at[ -].*)$/.test(word)) return 'at';
  if (word === '.') return /^(?:[\s."]|$)/.test(following) ? 'stop' : 'dot';
  // "Point" is an ordinary word too, as in "at some point in May".
  if (word === 'point' ? /^\W*(?:com|org|net|edu|gov)\b/i.test(following) : DOTS.has(word)) return 'dot';
  if (JOINERS.has(word)) return 'joiner';
  return /^(?:[a-z\d]|[^\0-\u00bf\u2000-\u2bff\u3000-\u303f])/.test(word) ? 'word' : 'other';
}

const isSpelt = (token: Token | undefined): boolean => token?.kind === 'word' && /^(?:.|\d+)$/.test(token.text);
const isEnding = (word: string): boolean => ENDINGS.has(word) || /^[a-z]{2}$/.test(word);

interface Domain {
  readonly end: number;
  readonly name: string;
  readonly isWebPage: boolean;
}

/** Reads a domain from the tokens after an "at". Full stops are passed over, since a segment may end anywhere. */
function readDomain(after: readonly Token[], anyEnding: boolean): Domain | undefined {
  const tokens = after.filter((token, at) => token.kind !== 'stop' || after[at + 1]?.text === 'com');
  let domain: Domain | undefined;
  let name = '';
  let label = '';
  let words = 0;
  let dotted = false;
  for (const [at, token] of tokens.entries()) {
    if (token.kind === 'at' || token.kind === 'other') break;
    if (token.kind === 'joiner') continue;
    if (token.kind !== 'word') {
      if (label === '') break;
      [label, words, dotted] = ['', 0, true];
      continue;
    }
    const joined = tokens[at - 1]?.kind === 'joiner';
    if (!isSpelt(token) && !joined && ++words > (dotted ? 1 : 3)) break;
    if (domain?.end === tokens[at - 1]?.end && domain && !isSpelt(tokens[at - 1]) && !joined) break;
    const endsHere = dotted ? isEnding(label + token.text) : false;
    if (FUNCTION_WORDS.has(token.text) && !isSpelt(token) && label !== '' && !endsHere) break;
    label += token.text;
    if (!dotted) name = label;
    const complete = dotted ? endsHere || (anyEnding && /^\D{2,}$/.test(label)) : PROVIDERS.has(label);
    if (complete) {
      const isWebPage = /^w{3}/.test(name) || ['/', 'slash', 'forward'].includes(tokens[at + 1]?.text ?? '');
      domain = { end: token.end, name, isWebPage };
    }
  }
  return domain;
}

const NUMBER_WORD =
  /^(?:\d+|zero|oh|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|double|hundred|thousand)$/;
const isFragment = (token: Token | undefined): boolean => isSpelt(token) || NUMBER_WORD.test(token?.text ?? '');

/** How many of the tokens before an "at", nearest first, make up the name. */
function nameLength(before: readonly Token[]): number {
  let length = 0;
  for (const [at, token] of before.entries()) {
    if (token.kind === 'at' || token.kind === 'other') break;
    if (token.kind !== 'word') continue;
    const between = before.slice(length, at);
    const linked = between.some((sign) => sign.kind !== 'stop');
    const spelt = isFragment(before[length - 1]) && (isFragment(token) || !FUNCTION_WORDS.has(token.text));
    if (length > 0 && !linked && !spelt) break;
    length = at + 1;
  }
  return length;
}

/** Whether the words before "at" read as a sentence about a website: "track your order at", "find us at". */
function readsAsProse(before: readonly Token[], domain: Domain, cued: boolean): boolean {
  const [name = '', previous = '', earlier = ''] = before
    .filter((token) => token.kind !== 'stop')
    .map(({ text }) => text);
  if (cued && name === 'me' && previous === 'is') return false;
  if (domain.isWebPage || FUNCTION_WORDS.has(name)) return true;
  if (PROVIDERS.has(domain.name) || (cued && /^(?:is|it's|that's|to|at|as|e?mail|address|:|)$/.test(previous)))
    return false;
  const inNounPhrase = DETERMINERS.has(previous) || (DETERMINERS.has(earlier) && !FUNCTION_WORDS.has(previous));
  return LEADS_TO_A_SITE.has(name) || ((inNounPhrase || SITE_VERBS.has(previous)) && !cued);
}

/** Addresses that are spoken, spelt out or partly written. `context` is what the other party said just before. */
export function findSpokenEmails(text: string, context: string): Match[] {
  if (!/@|\bat\b/i.test(text)) return [];
  const asked = CUE.test(context);
  const tokens = listTokens(text);
  return tokens.flatMap((sign, at) => {
    if (sign.kind !== 'at') return [];
    const certain = sign.text !== 'at';
    const cued = asked || CUE.test(text.slice(Math.max(0, sign.start - CUE_REACH), sign.start));
    const domain = readDomain(tokens.slice(at + 1, at + 1 + MAX_PARTS), certain || cued);
    if (!domain) return [];
    const before = tokens.slice(Math.max(0, at - MAX_PARTS), at).reverse();
    const name = before.slice(0, nameLength(before));
    const first = name.at(-1);
    if (!first) return [];
    const built =
      name.some((token) => token.kind === 'dot') || name.filter((token) => token.kind === 'word').length > 1;
    return certain || (built && !domain.isWebPage) || !readsAsProse(before, domain, cued)
      ? [{ start: first.start, end: domain.end }]
      : [];
  });
}
