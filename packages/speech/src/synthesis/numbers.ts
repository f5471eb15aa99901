import { toCardinal, toOrdinal } from 'n2words/en-US';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const MONTH = `(?:${MONTHS.map((name) => `${name}|${name.slice(0, 3)}\\.?`).join('|')}|Sept\\.?)`;
const YEAR = '(?:19|20)\\d\\d';
const QUANTITY = '(?:\\d{1,3}(?:,\\d{3})+|\\d+)';
const UNITS =
  'percent|dollars?|cents?|pounds?|euros?|points?|miles?|minutes?|hours?|days?|years?|items?|people|customers|calls|times';
const LABELS =
  'order|number|no\\.|code|pin|id|account|card|extension|ext\\.?|room|flight|ticket|reference|invoice|zip|ending in|ending';
/** More digits than this are no quantity that anyone says. */
const LONGEST_QUANTITY = 15;

const CURRENCIES: Readonly<Record<string, readonly [one: string, many: string, coin: string, coins: string]>> = {
  $: ['dollar', 'dollars', 'cent', 'cents'],
  '£': ['pound', 'pounds', 'penny', 'pence'],
  '€': ['euro', 'euros', 'cent', 'cents'],
};

const sayDigits = (digits: string): string => [...digits].map((digit) => toCardinal(digit)).join(' ');

function sayQuantity(written: string): string {
  const digits = written.replaceAll(',', '');
  return digits.length > LONGEST_QUANTITY ? sayDigits(digits) : toCardinal(digits);
}

/** As the minutes of a time, or the end of a year. */
const sayPair = (pair: string): string => (pair.startsWith('0') ? `oh ${toCardinal(pair)}` : toCardinal(pair));

function sayYear(year: string): string {
  if (/^200\d$/.test(year)) return toCardinal(year);
  return `${toCardinal(year.slice(0, 2))} ${year.endsWith('00') ? 'hundred' : sayPair(year.slice(2))}`;
}

const sayDate = (month: string, day: string, year: string): string =>
  `${MONTHS[Number(month) - 1]} ${toOrdinal(Number(day))}, ${sayYear(year)}`;

const nameMonth = (written: string): string =>
  MONTHS.find((name) => name.toLowerCase().startsWith(written.slice(0, 3).toLowerCase())) as string;

function sayMoney(sign: string, whole: string, fraction: string, scale: string): string {
  const [one, many, coin, coins] = CURRENCIES[sign] as (typeof CURRENCIES)[string];
  if (scale || fraction.length > 2)
    return `${sayQuantity(whole)}${fraction && ` point ${sayDigits(fraction)}`}${scale} ${many}`;
  const change = Number(fraction.padEnd(2, '0'));
  const notes = `${sayQuantity(whole)} ${whole === '1' ? one : many}`;
  if (change === 0) return notes;
  return `${Number(whole) === 0 ? '' : `${notes} and `}${toCardinal(change)} ${change === 1 ? coin : coins}`;
}

function sayTime(hour: string, minutes: string, half: string): string {
  const onTheHour = half ? '' : " o'clock";
  const rest = minutes === '' || minutes === '00' ? onTheHour : ` ${sayPair(minutes)}`;
  return `${toCardinal(hour)}${rest}${half && ` ${half.toUpperCase()}.M.`}`;
}

const [MONTH_NUMBER, DAY] = ['(0?[1-9]|1[0-2])', '(0?[1-9]|[12]\\d|3[01])'];

/** Tried in order. Each is given the groups of its pattern, with empty text for one that matched nothing. */
const RULES: readonly (readonly [pattern: string, say: (...groups: string[]) => string])[] = [
  ['(?<=^|[\\s(])-(?=[$£€]?\\d)', () => 'minus'],
  [`([$£€]) ?(${QUANTITY})(?:\\.(\\d+))?((?: (?:thousand|million|billion))?)`, sayMoney],
  [`\\b(${YEAR})-${MONTH_NUMBER}-${DAY}\\b`, (year, month, day) => sayDate(month, day, year)],
  [`\\b${MONTH_NUMBER}/${DAY}/(${YEAR})\\b`, sayDate],
  [`\\b${DAY}/${MONTH_NUMBER}/(${YEAR})\\b`, (day, month, year) => sayDate(month, day, year)],
  [`(?<=\\b(?:${MONTH}(?: \\d\\d?(?:st|nd|rd|th)?)?,?|(?<!ending )in|since|until|year) )(${YEAR})\\b`, sayYear],
  [
    `\\b(${MONTH}) ${DAY}(?:st|nd|rd|th)?\\b(?!:| (?:${UNITS}))`,
    (month, day) => `${nameMonth(month)} ${toOrdinal(Number(day))}`,
  ],
  [`\\b${DAY} (${MONTHS.join('|')})\\b`, (day, month) => `${toOrdinal(Number(day))} of ${month}`],
  ['\\b(\\d\\d?)(?::([0-5]\\d))? ?([ap])(?:\\.m\\.?|m\\b)', sayTime],
  ['\\b([01]?\\d|2[0-3]):([0-5]\\d)\\b()', sayTime],
  ['\\b([1-9]\\d{0,5})(?:st|nd|rd|th)\\b', (place) => toOrdinal(Number(place))],
  // A telephone or card number.
  [
    '(?<!\\d)(\\+?(?:\\d{1,3}[ -])?(?:\\(\\d+\\) ?\\d+-|\\d+-\\d+-|\\d{3,4}-(?=\\d{4})|\\d{3}\\.\\d{3}\\.|\\d{3,4} \\d{3,4} (?=\\d{4}))\\d+(?:[ -]\\d{4})*)',
    (number) => (number.match(/\d+/g) ?? []).map(sayDigits).join(', '),
  ],
  [`(?<!\\d,?)(${QUANTITY})\\.(\\d+)`, (whole, fraction) => `${sayQuantity(whole)} point ${sayDigits(fraction)}`],
  ['(\\d{1,3}(?:,\\d{3})+)(?!\\d)', sayQuantity],
  ['(?<=\\b\\d{1,3})-(?=\\d{1,3}\\b)', () => 'to'],
  [`(?<=(?:\\b(?:${LABELS})(?: is|:)? |#|[a-z]-?))(\\d{3,})`, sayDigits],
  [`\\b([1-9]\\d*)(?= ?%| (?:${UNITS})\\b)`, sayQuantity],
  ['(\\d+)', (digits) => (/^([1-9]\d{0,2}|[1-9]\d{0,2}000)$/.test(digits) ? sayQuantity(digits) : sayDigits(digits))],
];

const PATTERNS = RULES.map(([pattern, say]) => [new RegExp(pattern, 'gi'), say] as const);

/** Puts words in the place of every digit. A long number with no unit is read a digit at a time, as an order's is. */
export function spellNumbers(text: string): string {
  return PATTERNS.reduce(
    (spelt, [pattern, say]) =>
      spelt.replace(pattern, (_, ...rest) => ` ${say(...rest.slice(0, -2).map((group = '') => group))} `),
    text,
  );
}
