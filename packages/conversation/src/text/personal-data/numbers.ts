import type { Match } from '../plain-text.js';
import { findCards, findInterruptedCards } from './cards.js';
import { findAskedCues, findCues, type NumberKind } from './cues.js';
import { isEverydayList } from './groupings.js';
import { findInterruptedPhones, findPhones } from './phones.js';
import { type DigitReading, listPieces, listPlainWords, USUAL_READING } from './pieces.js';
import { type DigitRun, findDigitRuns, splitRun } from './runs.js';
import { findInterruptedSsns, findSsns } from './ssns.js';

/** A local phone number, the shortest thing to be found. */
const MIN_DIGITS = 7;

const ROUND_HUNDREDS: DigitReading = { joinHundreds: false, joinTens: true };
const ROUND_TENS: DigitReading = { joinHundreds: false, joinTens: false };

interface NumberFinding extends Match {
  readonly detector: 'ssn' | 'card_luhn' | 'phone';
}

const isLongEnough = (run: DigitRun): boolean => run.digits.length >= MIN_DIGITS;
const splitAtWords = (run: DigitRun): DigitRun[] => splitRun(run, /~/).filter(isLongEnough);
const foundBy = (detector: NumberFinding['detector'], matches: readonly Match[]): NumberFinding[] =>
  matches.map(({ start, end }) => ({ detector, start, end }));

/** The runs of a text under each reading that could differ. */
function listReadings(text: string): { reading: DigitReading; runs: DigitRun[] }[] {
  const words = listPlainWords(text);
  const tried = [USUAL_READING];
  if (/hundred|thousand/i.test(text)) tried.push(ROUND_HUNDREDS);
  if (/(?:twen|thir|fou?r|fif|six|seven|eigh|nine)ty\s/i.test(text)) tried.push(ROUND_TENS);
  return tried.map((reading) => ({
    reading,
    runs: findDigitRuns(text, listPieces(words, reading)).filter(isLongEnough),
  }));
}

export function findNumbers(text: string, context: string): NumberFinding[] {
  const asked = findAskedCues(context);
  const listCues = (number: Match): readonly NumberKind[] => findCues(text, number, asked);
  return listReadings(text).flatMap(({ reading, runs }) => {
    const judge = reading === USUAL_READING ? classify : classifyUnusual;
    const numbers = runs.flatMap(splitAtWords).flatMap((number) => {
      const cues = listCues(number);
      const later = cues.includes('other') ? listLaterNumbers(number) : [];
      return [...judge(number, cues, text), ...later.flatMap((part) => judge(part, listCues(part), text))];
    });
    const interrupted = runs.flatMap(findInterrupted).filter((found) => {
      const cues = listCues(found);
      return found.detector === 'card_luhn' ? !cues.includes('other') : cues.includes(found.detector);
    });
    return [...numbers, ...interrupted];
  });
}

/** A label excuses its own number, and not the next one: "order 55012. 415 555 0132 is our line". */
function listLaterNumbers(run: DigitRun): DigitRun[] {
  const clauses = splitRun(run, /[,.]/).filter((clause) => clause.pieces.length > 1);
  return [...splitRun(run, /\./), ...clauses].filter((part) => part.start > run.start && isLongEnough(part));
}

function classify(number: DigitRun, cues: readonly NumberKind[], text: string): NumberFinding[] {
  if (isEverydayList(number) && !cues.includes('ssn')) return [];
  const cards = findCards(number, cues);
  return [
    ...foundBy('card_luhn', cards),
    ...foundBy('ssn', findSsns(number, cues, cards.length > 0)),
    ...foundBy('phone', findPhones(number, cues, cards.length > 0, text)),
  ];
}

/** An unusual reading makes a date or a price longer, so it counts only where it gives a full number, said in digits. */
function classifyUnusual(number: DigitRun, cues: readonly NumberKind[], text: string): NumberFinding[] {
  const singles = number.pieces.filter((piece) => /^(\d)\1*$/.test(piece.digits)).length;
  const rounds = number.pieces.filter((piece) => /^[2-9]0$/.test(piece.digits)).length;
  const { length } = number.digits;
  if (singles < 2 || rounds > singles / 2 + 1) return [];
  return classify(number, cues, text).filter(({ detector }) => {
    if (detector === 'ssn') return length === 9 && cues.includes('ssn');
    return detector === 'card_luhn' || length === (/^[01]/.test(number.digits) ? 11 : 10);
  });
}

/** Numbers in their usual groups, with other words between the groups. */
function findInterrupted(run: DigitRun): NumberFinding[] {
  if (!run.shape.includes('~')) return [];
  return [
    ...foundBy('card_luhn', findInterruptedCards(run)),
    ...foundBy('ssn', findInterruptedSsns(run)),
    ...foundBy('phone', findInterruptedPhones(run)),
  ];
}

/** Every number that some cue could make personal data. */
export function findSuspectNumbers(text: string): Match[] {
  const runs = listReadings(text).flatMap((read) => read.runs);
  return runs.flatMap((run) => [...splitAtWords(run), ...findInterrupted(run)]);
}
