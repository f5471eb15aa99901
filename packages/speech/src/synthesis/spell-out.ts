import { HotatoError } from '@hotato/base';
import { spellNumbers } from './numbers.js';

/** Latin letters that are not a plain one with an accent. */
const LETTERS: Readonly<Record<string, string>> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'th',
  þ: 'th',
  ı: 'i',
};
const SIGNS: Readonly<Record<string, string>> = {
  '&': 'and',
  '%': 'percent',
  '@': 'at',
  '+': 'plus',
  '=': 'equals',
  '°': 'degrees',
};

/** Text as flite can read it: words in ASCII, and the marks that shape a sentence. Emoji and markup are left out. */
export function spellOut(text: string): string {
  const plain = text
    .normalize('NFKD')
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .replace(/\p{Script=Latin}/gu, (letter) => LETTERS[letter.toLowerCase()] ?? letter)
    .replace(/[‘’]/g, "'")
    .replace(/[—–](?!\d)| - |\n/g, ', ')
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/\s+/g, ' ');
  refuseOtherScripts(plain);
  return spellNumbers(plain.replace(/(?<=[a-z]{2}|@[\w-]{1,63})\.(?=[a-z]{2})/g, ' dot '))
    .replace(/[&%@+=°]/g, (sign) => ` ${SIGNS[sign]} `)
    .replace(/[^a-z'.,;:?!]+/gi, ' ')
    .replace(/ ?([.,;:?!])(?: ?[.,;:?!])*/g, '$1')
    .replace(/^[^a-z]+| $/gi, '');
}

function refuseOtherScripts(text: string): void {
  const count = (letters: RegExp): number => text.match(letters)?.length ?? 0;
  if (count(/\p{L}/gu) <= 2 * count(/[a-z]/gi)) return;
  throw new HotatoError(
    'usage_error',
    'The built-in voices speak English only, and this text is in another script. Give its "language" in the speech options, or a voice of your own.',
  );
}
