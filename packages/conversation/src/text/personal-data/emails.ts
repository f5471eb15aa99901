import type { Match } from '../plain-text.js';
import {
  DETERMINERS,
  type Domain,
  type EmailToken,
  FUNCTION_WORDS,
  listEmailTokens,
  measureName,
  PROVIDERS,
  readDomain,
} from './email-parts.js';
import { toWordSet } from './pieces.js';

/** How many words, letters or signs each side of an address may have. */
const MAX_PARTS = 64;
const CUE_REACH = 80;

/** Words that come before "at" and the name of a website. */
const LEADS_TO_A_SITE = toWordSet(`
  online available website site page portal app store found located listed posted hosted live visit register apply
  enroll subscribe shop shopping order book pay buy download login signup browse check search start started go going
  work works working worked anytime time today tomorrow directly free instead again yourself details information
  instructions status account file`);
/** Verbs whose object is no name: "download forms at". */
const SITE_VERBS = toWordSet('download manage view find browse buy pay book track check read see get compare update');
const CUE = /\be-?mail|\baddress\b|\binbox\b/i;

/** It starts at the @ and looks back, so that a long word is not tried from each of its letters. */
const WRITTEN =
  /(?:@|%40)(?<=([\w.%+'\u00c0-\u1fff-]{1,64})(?:@|%40))(?:[\w\u00c0-\u1fff-]{1,63}\.){1,8}[a-z\u00c0-\u1fff]{2,63}/gi;

/** Addresses in any form. They may overlap. `context` is what the other party said just before. */
export function findEmails(text: string, context: string): Match[] {
  const written = Array.from(text.matchAll(WRITTEN), ({ 0: rest, 1: name = '', index }) => ({
    start: index - name.length,
    end: index + rest.length,
  }));
  return [...written, ...findSpokenEmails(text, context)];
}

/** Addresses that are spoken, spelt out or partly written. */
function findSpokenEmails(text: string, context: string): Match[] {
  if (!/@|\bat\b/i.test(text)) return [];
  const asked = CUE.test(context);
  const tokens = listEmailTokens(text);
  return tokens.flatMap((sign, at) => {
    if (sign.kind !== 'at') return [];
    const certain = sign.text !== 'at';
    const cued = asked || CUE.test(text.slice(Math.max(0, sign.start - CUE_REACH), sign.start));
    const domain = readDomain(tokens.slice(at + 1, at + 1 + MAX_PARTS), certain || cued);
    if (!domain) return [];
    const before = tokens.slice(Math.max(0, at - MAX_PARTS), at).reverse();
    const name = before.slice(0, measureName(before));
    const first = name.at(-1);
    if (!first) return [];
    const built =
      name.some((token) => token.kind === 'dot') || name.filter((token) => token.kind === 'word').length > 1;
    return certain || (built && !domain.isWebPage) || !readsAsProse(before, domain, cued)
      ? [{ start: first.start, end: domain.end }]
      : [];
  });
}

/** Whether the words before "at" read as a sentence about a website: "track your order at", "find us at". */
function readsAsProse(before: readonly EmailToken[], domain: Domain, cued: boolean): boolean {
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
