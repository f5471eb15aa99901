import { parseIsoDate, readClockTime } from '../clock.js';
import { isSpeakerLabel } from '../roles.js';

/** One line of a plain-text transcript, taken apart. */
export interface PlainTextLine {
  readonly label?: string;
  /** Seconds, on whatever clock the file uses. */
  readonly start?: number;
  readonly end?: number;
  readonly text: string;
}

const DATE = String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?`;
const CLOCK = String.raw`(?:\d{1,3}:){1,2}\d\d(?:[.,]\d{1,6})?(?: ?[AP]M)?`;
const TIME = String.raw`(?:${DATE}|${CLOCK}|\d{1,6}(?:\.\d{1,6})?s|\d{1,6}\.\d{1,6})`;
const TIMES = `(?<from>${TIME})(?: ?(?:-->|->|[-–—]) ?(?<to>${TIME}))?`;
const NAME = String.raw`\p{L}[\p{L}\p{M}\d_.'’-]{0,29}(?: [\p{L}\d][\p{L}\p{M}\d_.'’-]{0,29}){0,2}`;

const BRACKETED_TIMES = new RegExp(String.raw`^[[(] ?${TIMES} ?[\])] ?(?:[-–—|:] )?`, 'u');
const BARE_TIMES = new RegExp(`^${TIMES}(?: [-–—|])?(?: |$)`, 'u');
const LABELS = [
  String.raw`(?<name>${NAME}) ?[[(]${TIMES}[\])](?::|$)`,
  `(?<name>${NAME}) ${TIMES}:?$`,
  String.raw`(?<name>${NAME})(?: \((?<aside>[^()]{1,40})\))? ?(?:：|:(?!//))`,
  String.raw`[[<(](?<name>${NAME})[\]>)]:`,
  String.raw`\[(?<name>${NAME})\]`,
  String.raw`(?<name>[^\p{Ll}:][^:!?]{0,39}):(?= |$)`,
].map((label) => new RegExp(`^${label}`, 'u'));
const NOON = 12 * 3600;
const CAPITALISED = /^\P{Ll}\S*( \P{Ll}\S*)*$/u;
/** Bullets, quotation marks, emoji and bold type. */
const DECORATION = /^(?:[-*•>#]{1,6} |\d{1,4}[.)] |\p{Extended_Pictographic}\ufe0f? ?)|\*\*/gu;

function readTime(time: string | undefined): number | undefined {
  if (time === undefined) return undefined;
  if (time.includes('-')) return parseIsoDate(time.replace(',', '.'));
  const seconds = readClockTime(time.replace(/ ?([AP]M|s)$/, ''));
  if (!time.endsWith('M')) return seconds;
  const ofDay = time.split(':').length === 2 ? seconds * 60 : seconds;
  return (ofDay % NOON) + (time.endsWith('PM') ? NOON : 0);
}

export function readTextLine(given: string): PlainTextLine {
  const line = given.replace(/\s{2,}|[^\S ]/g, ' ').replace(DECORATION, '');
  const bracketed = BRACKETED_TIMES.exec(line);
  const times = bracketed ?? BARE_TIMES.exec(line);
  const rest = line.slice(times?.[0].length).replace(DECORATION, '');
  const label = findLabel(rest, /(\s\s|\t)\d[\d:]{3,8}$/.test(given));
  // With no label after it, a bare time is speech, as in "9:45 would suit me".
  if (!label && !bracketed && rest !== '') return { text: line };
  const { from, to } = (times ?? label)?.groups ?? {};
  const { name, aside } = label?.groups ?? {};
  return {
    label: aside !== undefined && isSpeakerLabel(aside) && !isSpeakerLabel(name ?? '') ? aside : name,
    start: readTime(from),
    end: readTime(to),
    text: rest.slice(label?.[0].length).trim(),
  };
}

/**
 * "the number is:" and "[laughs]" are no labels, and nor is any part of "Tuesday 9:45". `hasTimeApart` if the line ends
 * in a time that is set apart, as under a name.
 */
function findLabel(text: string, hasTimeApart: boolean): RegExpExecArray | undefined {
  for (const pattern of LABELS) {
    const found = pattern.exec(text);
    const name = found?.groups?.name;
    if (!found || name === undefined || /^\d:\d/.test(text.slice(found[0].length - 2))) continue;
    if (isSpeakerLabel(name)) return found;
    if (/\d$/.test(found[0]) && !hasTimeApart) continue;
    if (found[0].endsWith(':') && (/^\P{Ll}/u.test(name) || name.split(' ').some(isSpeakerLabel))) return found;
    if (CAPITALISED.test(name) || (!name.includes(' ') && !/^\[.*]$/.test(found[0]))) return found;
  }
  return undefined;
}
