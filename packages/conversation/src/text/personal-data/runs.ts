import { APOSTROPHES, locateMatches, type Match } from '../plain-text.js';
import { type DigitPiece, toWordSet } from './pieces.js';

/**
 * Pieces that follow one another. `shape` has their digits, with a sign for what lay between each two:
 *
 *     _  a space between spoken digits         ,  a pause or a filler word
 *     -  a dash, dot or slash                  .  a full stop
 *     '  a comma with no space                 ~  a few other words
 *
 * and a space for a space between written blocks. "Four one five, um, 555-0171" has the shape `4_1_5,555-0171`.
 */
export interface DigitRun extends Match {
  readonly pieces: readonly DigitPiece[];
  readonly shape: string;
  readonly digits: string;
}

const MAX_FILLER_LENGTH = 60;
const FILLERS = toWordSet(`
  um umm uh uhh uhm er erm ah eh hm hmm mm mhm huh like so well okay ok yeah yes yep right alright
  and then next followed by finally sorry wait hold hang on let let's me see i mean it it's that that's is are the
  first middle last final two three four digits numbers dash hyphen minus dot point slash space comma
  pause inaudible noise cough breath silence`);

/** The sign of a shape for what lies between two pieces, or undefined if they are too far apart to be in one run. */
function classifyGap(text: string, before: DigitPiece, after: DigitPiece): string | undefined {
  const gap = text.slice(before.end, after.start).toLowerCase().replace(APOSTROPHES, "'").replace(/ {2,}/g, ' ');
  if (gap.length > MAX_FILLER_LENGTH) return undefined;
  const words = gap.match(/[a-zà-ÿ\d][a-zà-ÿ\d']*|[^\0-\u036f\u2000-\u206f\u2212、。]/g);
  if (words) return words.every((word) => FILLERS.has(word)) ? ',' : '~';

  const single = before.digits.length === 1 && after.digits.length === 1;
  const loose = before.spoken || after.spoken || single;
  if (/^\s*$/.test(gap)) return loose ? '_' : ' ';
  if (/^[-‐-―−./_:]$/.test(gap)) return loose ? '_' : '-';
  if (gap === ',') return loose || after.digits.length !== 3 ? ',' : "'";
  if (/^[\s()]+$/.test(gap)) return ' ';
  return /[.?!。]/.test(gap) ? '.' : ',';
}

function toRun(pieces: readonly DigitPiece[], shape: string): DigitRun {
  return { pieces, shape, digits: listDigits(shape), start: pieces[0]?.start ?? 0, end: pieces.at(-1)?.end ?? 0 };
}

export const listDigits = (shape: string): string => shape.replace(/\D/g, '');

/** Gathers pieces into runs, across a few other words too. */
export function findDigitRuns(text: string, pieces: readonly DigitPiece[]): DigitRun[] {
  const runs: DigitRun[] = [];
  let first = 0;
  let shape = '';
  pieces.forEach((piece, at) => {
    const next = pieces[at + 1];
    const sign = next && classifyGap(text, piece, next);
    shape += piece.digits + (sign ?? '');
    if (sign) return;
    runs.push(toRun(pieces.slice(first, at + 1), shape));
    first = at + 1;
    shape = '';
  });
  return runs;
}

/** The parts of a run between the signs that `signs` matches. */
export function splitRun(run: DigitRun, signs: RegExp): DigitRun[] {
  let first = 0;
  return run.shape.split(signs).map((shape) => {
    const from = first;
    first += shape.split(/\D/).length;
    return toRun(run.pieces.slice(from, first), shape);
  });
}

/** Turns stretches of a run's shape into stretches of the text, widened to whole pieces. */
export function locateInText(run: DigitRun, stretches: readonly Match[]): Match[] {
  if (stretches.length === 0) return [];
  const owners = run.pieces.flatMap((piece) => Array<DigitPiece>(piece.digits.length + 1).fill(piece));
  return stretches.map(({ start, end }) => ({
    start: owners[start]?.start ?? run.start,
    end: owners[end - 1]?.end ?? run.end,
  }));
}

/** The places in the text where a global expression matches a run's shape. */
export const findShape = (run: DigitRun, form: RegExp): Match[] => locateInText(run, locateMatches(run.shape, form));
