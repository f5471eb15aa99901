import type { Match } from '../plain-text.js';
import { toAlternatives } from './pieces.js';

/** What the words around a number say it is. `other` is an order number, an amount or the like. */
export type NumberKind = 'ssn' | 'card' | 'phone' | 'other';

const REACH = 100;

const PERSONAL = new RegExp(
  `\\b(?:(?<ssn>social(?! media)|ssn|s[ .]+s[ .]+n|ss ?#|itin|tax(?:payer)? id)` +
    `|(?<card>${toAlternatives('cards? visa mastercard amex credit debit')}|american express)` +
    `|(?:tele|cell)?phone|${toAlternatives('tel cell mobile landline fax whatsapp sms text dial ring reach(?:ed)? call(?:back)? contact')}` +
    `|area code|(?:my|your|best|home|work|direct|our) (?:number|line))(?![a-z])`,
  'gi',
);

const THINGS = toAlternatives(`
  order confirmation reference ref tracking ticket case invoice booking reservation account routing policy claim member
  membership customer transaction serial model part item product sku isbn imei shipment package parcel receipt
  prescription record loyalty rewards voucher coupon promo verification authori[sz]ation zip postal flight return rma
  request incident employee meeting quote pin`);
const NAMED = `(?<!social security )${THINGS}[ _]?(?:numbers?|num|no\\b|ids?|codes?|reference|#)`;
const AMOUNTS = toAlternatives('total balance amount price costs? population timestamp');
const LINKS = toAlternatives(`
  is are was were it it['’]s that that['’]s as be will would should reads again um uh er okay yes yeah sure so of for on
  your my the this new here today now have i comes to ${THINGS}`);
const LINKED = `(?:[^a-z\\d]+${LINKS}){0,6}[^a-z\\d]*$`;

/** Only a label that leads straight up to a number excuses it. "The number on your account" is no label. */
const LABEL = new RegExp(
  `(?<![a-z])(?:(?<named>${NAMED})${LINKED}|(?<!(?:on|for|with|in|under|to|about) (?:the|your|my|this|that) |\\b(?:an?|to) )` +
    `(?:${THINGS}s?|${AMOUNTS}|birth|born)(?: is| was| are| of| on| comes to)?[ ,:#="]*$)`,
  'i',
);
const ASKS_FOR_LABEL = new RegExp(`\\b(?:${NAMED}|date of birth)`, 'i');
const ONLY_LINKS = new RegExp(`^${LINKED}`, 'i');
const CODE_PREFIX = /(?:[A-Za-z]|[A-Z]{2}-)$/;
const NAMED_AFTERWARDS = /^[ ,]*(?:is|was|as|that['’]s|that is) (?:my|your|the|our|his|her|their) [a-z ]{1,30}/i;
const UNIT = new RegExp(
  `^ ?(?:%|${toAlternatives(`dollars euros pounds yen rupees pesos cents bucks usd eur gbp percent points miles units people
    bytes minutes seconds million billion`)}\\b)`,
  'i',
);

function listPersonalCues(text: string): NumberKind[] {
  return Array.from(text.matchAll(PERSONAL), ({ groups }) => (groups?.ssn ? 'ssn' : groups?.card ? 'card' : 'phone'));
}

/** What the other party's last words asked for. */
export function findAskedCues(context: string): NumberKind[] {
  const question = context.slice(-2 * REACH);
  const cues = listPersonalCues(question);
  const sharp = listPersonalCues(question.replace(/\b(?:call|contact|reach)\b/gi, ''));
  return sharp.length === 0 && ASKS_FOR_LABEL.test(question) ? ['other'] : cues;
}

/** What a number is called: just before it, just after it or, failing those, in the question that it answers. */
export function findCues(text: string, number: Match, asked: readonly NumberKind[]): readonly NumberKind[] {
  const before = text.slice(Math.max(0, number.start - REACH), number.start);
  const after = text.slice(number.end, number.end + REACH);
  const afterwards = NAMED_AFTERWARDS.exec(after)?.[0] ?? '';
  const namedAfterwards = listPersonalCues(afterwards);
  if (namedAfterwards.length > 0) return namedAfterwards;

  const clause = before.replace(/^.*(?:\d|[.?!] )/s, '');
  const label = LABEL.exec(before);
  if (label?.groups?.named || (label && listPersonalCues(clause).length === 0)) return ['other'];
  if (listPersonalCues(before.slice(-6)).length === 0 && CODE_PREFIX.test(before)) return ['other'];
  const isAmount = UNIT.test(after) && /^\d+(?:,\d{3})*$/.test(text.slice(number.start, number.end));
  if (isAmount || ASKS_FOR_LABEL.test(afterwards)) return ['other'];

  const said = listPersonalCues(clause).length > 0 ? listPersonalCues(clause) : listPersonalCues(before);
  if (!asked.includes('other')) return [...said, ...asked];
  return number.start < REACH && ONLY_LINKS.test(` ${before}`) ? asked : said;
}
