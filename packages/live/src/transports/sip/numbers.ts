/** What people put between digits. */
const SEPARATORS = /[\s\p{Pd}\p{Cf}().\u2212/]/gu;
/** "+44 (0)20": the zero is dialled only inside the country. */
const HOME_PREFIX = /(?<=\+[\d\s]{1,4})\(0\)/;
/** A pause, a wait or an extension, and the keys to press after it. */
const LATER_KEYS = /(?<=\d)(ext|[,pwx])[\d,pw*#]*$/i;
/** Fewer digits are an extension. */
const SHORTEST_NUMBER = 7;
/** Those that every mobile phone knows, and New Zealand's. The commonest also follow the digit for an outside line. */
const EMERGENCY = /^(000|08|11[01289]|911|999|[09](112|911|999)|9?1911|sos)$/i;

const withoutSeparators = (text: string): string => text.replace(HOME_PREFIX, '').replace(SEPARATORS, '');

function decode(text: string): string {
  const { unescape: undo }: typeof import('node:querystring') = require('node:querystring');
  return undo(text);
}

/** What an address's user part dials, with no escapes, parameters or separators. */
export const readDialled = (user: string): string => withoutSeparators(decode(user).replace(/;.*/s, ''));

/** Whether an address says itself that its user part is for the telephone network. */
export const hasPhoneMark = (address: string): boolean =>
  /;(user=(phone|dialstring)\b|phone-context=)/i.test(decode(address));

export const isAllKeys = (dialled: string): boolean => /^[+*#]*\d[\d+*#]*$/.test(dialled);

const countDigits = (dialled: string): number => dialled.replace(/\D/g, '').length;

/** A trunk may want a prefix of its own before the `+`. */
export function isPhoneNumber(dialled: string): boolean {
  const number = dialled.replace(LATER_KEYS, '');
  return /^\+\d|\+\d{7}/.test(number) || (isAllKeys(number) && countDigits(number) >= SHORTEST_NUMBER);
}

/** Each country has its own, so any short code on the telephone network counts, with or without a country's code. */
export function mayBeEmergency(dialled: string, isMarkedAsPhone: boolean): boolean {
  if (EMERGENCY.test(dialled.replace(LATER_KEYS, '').replace(/^\*\d\d#?(?=\d{3})|#$/g, ''))) return true;
  return /^\+\d{1,6}$/.test(dialled) || (isMarkedAsPhone && /^\d{1,3}$/.test(dialled));
}
