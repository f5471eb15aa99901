import { isMisspeltChoice } from './suggest.js';

/** Joining it to a path leaves an address with one slash. Punctuation at its end belongs to the sentence. */
const ADDRESS = /\b(?!file:)(?:[a-z]{2,12}:\/\/|(?:http|ws)s?:[\\/])(?![\\/])\S*[^\s.,:;'")]/gi;
const AFTER_PORT = /(?<=(?:localhost|\w\.\w{1,20}):\d{1,5})[/?#]\S*[^\s.,:;'")]/g;
/** The user part of a SIP address, unless its host shows it to be an example, and a phone number. */
const CALLEE = /(?<=\bsips?:)[^\s@]{1,500}(?=@(?!host\b))|(?<=\btel:)[+(\d][\d().-]*\d/gi;
/** A word processor turns a flag's hyphens into a dash, and the whole of it is then taken for a file. */
const PASTED_FLAG_VALUE = /(?<=[–—][\w-]{1,40}=)\S+/g;
/** A number with or without a unit, a share, a date, or nothing. */
const LIKE_A_NUMBER = /^(\s*[-+]?\d{0,7}([.,/:e-]\d{1,4}){0,2} ?|-?[\d.,]{1,7} ?[a-z%]{1,3}|NaN|Infinity|true|false)$/;
const SHORTEST_SECRET = 6;

export const isAddress = (path: string): boolean => /(^|[\\/])(http|ws)s?:[\\/]/i.test(path);

/** Whether it is on this machine, by the name alone as `URL` has normalised it: to look it up would already be to reach out. */
export const isLoopback = ({ hostname }: URL): boolean => /^(localhost|\[::1\]|127(\.\d+){3})$/.test(hostname);

/** Any part of an address but its scheme, host and port may be a secret. */
export const withoutSecretParts = ({ protocol, host }: URL): string => `${protocol}//${host}`;

/** Cuts each address in a message after its port. */
export function hideAddresses(text: string): string {
  return text
    .replace(ADDRESS, (address) => {
      const shown = URL.canParse(address) ? withoutSecretParts(new URL(address)) : `${address.split(':')[0]}:/`;
      return shown === address ? shown : `${shown}/…`;
    })
    .replace(AFTER_PORT, '/…')
    .replace(CALLEE, '…')
    .replace(PASTED_FLAG_VALUE, '…');
}

/** Whether an address has more than a host, a port and a path of words too short to be secrets, such as `/media`. */
export function mayHoldSecret(address: string): boolean {
  const stem = address.replace(new RegExp(`(?<=[\\w\\]])(/[a-z]{0,${SHORTEST_SECRET - 1}}){1,4}$`), '');
  return /[?;]/.test(stem) || hideAddresses(stem) !== stem;
}

/** For the words of the server at `url`, which often quote the path that was asked for. */
export function hideEchoes(text: string, { pathname, search }: URL): string {
  const { unescape: decode }: typeof import('node:querystring') = require('node:querystring');
  return `${pathname}${search}`
    .split(/[/?&=]/)
    .flatMap((part) => [part, decode(part)])
    .filter((part) => part.length >= SHORTEST_SECRET)
    .reduce((rest, part) => rest.replaceAll(part, '…'), hideAddresses(text).replaceAll(pathname + search, '/…'));
}

/** A value that was refused may be a key or an address in the wrong place, unless it is close to what was wanted. */
export const isSafeToShow = (given: string, choices: readonly string[] = []): boolean =>
  LIKE_A_NUMBER.test(given) || isMisspeltChoice(given, choices);

/** A refused value, as a message gives it. */
export const quoteRefused = (given: string, choices?: readonly string[]): string =>
  isSafeToShow(given, choices) ? `"${given}"` : '[hidden, in case it is a secret]';

/** An unknown flag without its value, however that was joined to it. */
export function cutToFlagName(arg: string, flags: readonly string[]): string {
  const [name = ''] = arg.split('=', 1);
  if (!name.startsWith('--')) return name.slice(0, 2);
  if (isMisspeltChoice(name, flags)) return name;
  const known = flags.filter((flag) => name.startsWith(flag) && name[flag.length] !== '-');
  const start = known.sort().at(-1) ?? /^-+([a-z]{1,16}(-|$))*/.exec(name)?.[0];
  return start === name ? name : `${start}…`;
}
