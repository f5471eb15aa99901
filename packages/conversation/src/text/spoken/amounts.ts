import { DIGITS, SEAM, WALL, withoutSeams } from './marks.js';
import { PERIODS } from './numbers.js';
import { type Rule, rule } from './rewrite.js';

export const SIGNS: Readonly<Record<string, string>> = {
  $: 'dollars',
  '£': 'pounds',
  '€': 'euros',
  '₹': 'rupees',
  '¥': 'yen',
};
const NAMES: Readonly<Record<string, string>> = {
  dollar: 'dollars',
  bucks: 'dollars',
  usd: 'dollars',
  pound: 'pounds',
  gbp: 'pounds',
  euro: 'euros',
  eur: 'euros',
  rupee: 'rupees',
  cent: 'cents',
  penny: 'pence',
};

const SIGN = `[${Object.keys(SIGNS).join('')}]`;
export const CURRENCY = `(?:${Object.values(SIGNS).join('|')})`;
const CHANGE = '(?:cents|pence)';
const PENNIES = `\\d${SEAM}?\\d?`;

/** Puts a currency's name after its number, as it is said. */
export const NAME_UNITS: readonly Rule[] = [
  rule('per cent', () => 'percent'),
  rule(`(${SIGN}) (\\d+(?:\\.\\d+)?)(?: ${CURRENCY})?`, (sign, amount) => `${WALL} ${amount} ${SIGNS[sign]}`),
  rule(`(${SIGN})`, (sign) => SIGNS[sign]),
  rule('a(?= (?:dollar|pound|euro)(?![^ ]))', () => '1'),
  rule(`(?<=\\d )(${Object.keys(NAMES).join('|')})`, (name) => NAMES[name]),
];

/** In mid-sentence, as in "forty-two pounds fifty please", the second number is most likely the pence. */
export const JOIN_BARE_PENNIES: Rule = rule(
  `(?<!${WALL} )(${DIGITS}) (${CURRENCY}) ([1-9]\\d)(?: P|(?= (?!${PERIODS}|${CHANGE}|${CURRENCY})[a-z]))`,
  (whole, currency, pennies) => `${whole}.${pennies} ${currency}`,
);

/** An amount is one number and its currency, so that $42 is not found in "42 dollars and 50 cents". */
export const JOIN_AMOUNTS: readonly Rule[] = [
  rule(
    `(${DIGITS}) (${CURRENCY}) (?:(?:[,.] )?(?:and )?(?:${WALL} )?(${PENNIES}) ${CHANGE}|(?:and )?(\\d${SEAM}?\\d)(?= [,.]|$))`,
    (whole, currency, named, bare) => `${whole}.${withoutSeams(named || bare).padStart(2, '0')} ${currency}`,
  ),
  rule(`(${DIGITS}\\.\\d\\d?) (${CURRENCY})(?: ${CHANGE})?`, (amount, currency) => {
    const [whole, fraction = ''] = amount.split('.');
    const pennies = fraction.padEnd(2, '0');
    if (whole === '0') return `${Number(pennies)} ${currency === 'pounds' ? 'pence' : 'cents'}`;
    return `${whole}.${pennies} ${currency}`;
  }),
  rule(`(${DIGITS})\\.00?`, (whole) => whole),
];
