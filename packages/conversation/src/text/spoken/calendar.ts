import { SEAM, WALL, withoutSeams } from './marks.js';
import { ORDINAL_ENDING, toOrdinal } from './number-words.js';
import { type Rule, rule } from './rewrite.js';

export const MONTHS: readonly string[] =
  'january february march april may june july august september october november december'.split(' ');

const MONTH = `(?:${MONTHS.join('|')})`;
const SHORT_MONTH = `(?:sept|${MONTHS.flatMap((month) => (month.length > 3 ? month.slice(0, 3) : [])).join('|')})`;
const DAY = '(?:0?[1-9]|[12]\\d|3[01])';
const HOUR = '(?:[1-9]|1[0-2])';
const HALF_OF_DAY = '(?:am|pm)';

/** Which comes first in a date such as 3/4/2025. */
export type DateOrder = 'month' | 'day';

function spellDate(month: string, day: string, year: string): string | undefined {
  const name = MONTHS[Number(month) - 1];
  return name && `${name} ${toOrdinal(Number(day))} ${year} ${WALL}`;
}

/** Keeps a day or an hour from joining the number beside it. */
export const setDatesApart = (order: DateOrder | undefined): Rule[] => [
  rule(`(\\d{4})-(\\d\\d)-(${DAY})`, (year, month, day) => spellDate(month, day, year)),
  rule(`(${DAY})/(${DAY})/(\\d{4})`, (first, second, year) => {
    const dates = [spellDate(first, second, year), spellDate(second, first, year)];
    if (dates[0] && dates[1] && dates[0] !== dates[1]) return order && dates[order === 'month' ? 0 : 1];
    return dates[0] ?? dates[1];
  }),
  rule(`(${SHORT_MONTH})(?: \\.)?(?= \\d)|(?<=\\d${ORDINAL_ENDING}? (?:of )?)(${SHORT_MONTH})`, (before, after) =>
    MONTHS.find((month) => month.startsWith(before || after)),
  ),
  rule(`(?<=${MONTH} )(${DAY})(?= , | (?:19|20) \\d| (?:19|20)\\d\\d(?![^ ]))`, (day) => `${day} ${WALL}`),
  rule(`(?:[Aa]|(P)) (?:\\. )?M(?<=\\d (?:\\S+ ){1,2}M)`, (isAfternoon) => (isAfternoon ? 'pm' : 'am')),
  rule(`(?<=\\d ),(?= ${HOUR}(?: [0-5]\\d| 0 \\d)? (?:${HALF_OF_DAY}|oclock)(?![^ ]))`, () => WALL),
];

/** 3:30 is said as "three thirty", which is how 330 is said too. A whole hour is always "o'clock". */
export const READ_TIMES: readonly Rule[] = [
  rule(`(\\d\\d?)\\.([0-5]\\d)(?= ${HALF_OF_DAY}(?![^ ]))`, (hour, minutes) => `${hour}:${minutes}`),
  rule('(\\d\\d?):(\\d\\d)(?: oclock)?', (hour, minutes) =>
    minutes === '00' ? `${Number(hour)} oclock` : `${Number(hour)}:${minutes}`,
  ),
  rule(`(${HOUR})(?= ${HALF_OF_DAY}(?![^ ]))`, (hour) => `${hour} oclock`),
];

const MINUTES: Readonly<Record<string, number>> = { half: 30, quarter: 15 };

/** The rules that change the words themselves, or their order: "the third of March" becomes "March 3rd". */
export const REWORD_DATES: readonly Rule[] = [
  rule(
    `(${MONTH}) (?:the )?(${DAY})${ORDINAL_ENDING}?(?! of ${MONTH})`,
    (month, day) => `${month} ${toOrdinal(Number(day))}`,
  ),
  rule(
    `(?:the )?(${DAY})${ORDINAL_ENDING}? (?:of )?(${MONTH})(?! ${DAY}${ORDINAL_ENDING}(?![^ ]))`,
    (day, month) => `${month} ${toOrdinal(Number(day))}`,
  ),
  rule(`(?:a )?(half|quarter|5|10|20|25) past (${HOUR})(?: oclock)?`, (minutes, hour) => {
    return `${hour}:${String(MINUTES[minutes] ?? minutes).padStart(2, '0')}`;
  }),
  rule(`(?:a )?quarter to (${HOUR})(?: oclock)?`, (hour) => `${Number(hour) - 1 || 12}:45`),
  rule('(1[3-9]|2[0-3])(:\\d\\d| oclock)(?: pm)?', (hour, rest) => `${Number(hour) - 12}${rest} pm`),
  rule(
    `(${HOUR})(?:([:${SEAM}]?[0-5]\\d)| oclock)? in the (morning|afternoon|evening)`,
    (hour, minutes, part) => `${hour}${withoutSeams(minutes) || ' oclock'} ${part === 'morning' ? 'am' : 'pm'}`,
  ),
  rule('(?:12 (?:oclock )?)?(?:noon|midday)', () => '12 oclock pm'),
];
