import type { TimedToken, Token } from './tokens.js';

/** A written token and the recognised one that is the same, by their positions. */
export type TokenPair = readonly [written: number, recognised: number];

/** The tokens from the first pair up to the second. */
type Box = readonly [TokenPair, TokenPair];

interface Sequences {
  readonly written: readonly Token[];
  readonly recognised: readonly TimedToken[];
  /** When each written line was due, if that is known. It settles which of two like lines was the one played. */
  readonly dueSec: readonly (number | undefined)[];
}

/** One word alone is not worth leaving a gap for, and a line mostly starts and ends where speech does. */
const SCORE = { match: 1.5, gapEdge: -1, gapAtPause: -0.5, bothStart: 0.5, perSecLate: -0.0005, mostSecLate: 100 };
const MAX_CELLS = 1_000_000;
const ANCHOR_TOKENS = 4;

/** The tokens that the two have in common, in order, and in whole words. */
export function matchTokens(sequences: Sequences): TokenPair[] {
  const whole: Box = [
    [0, 0],
    [sequences.written.length, sequences.recognised.length],
  ];
  return keepWholeWords(
    divide(whole, sequences).flatMap((box) => matchInBox(box, sequences)),
    sequences,
  );
}

/** Cuts a long call at phrases that each side has only once, so that the work grows with its length and not its square. */
function divide(box: Box, sequences: Sequences): Box[] {
  const [[top, left], [bottom, right]] = box;
  if ((bottom - top) * (right - left) <= MAX_CELLS) return [box];
  const middle = findAnchor(box, sequences) ?? [(top + bottom) >> 1, (left + right) >> 1];
  return [...divide([box[0], middle], sequences), ...divide([middle, box[1]], sequences)];
}

function findAnchor([[top, left], [bottom, right]]: Box, { written, recognised }: Sequences): TokenPair | undefined {
  const inRecognised = placeUniquePhrases(recognised, left, right);
  const anchors = [...placeUniquePhrases(written, top, bottom)].flatMap(([phrase, row]): TokenPair[] => {
    const column = inRecognised.get(phrase);
    return column === undefined ? [] : [[row + 1, column + 1]];
  });
  // A chance likeness stands out of the order that the true ones share.
  const columns = anchors.map(([, column]) => column).sort((one, other) => one - other);
  const inOrder = anchors.filter(([, column], rank) => column === columns[rank]);
  return inOrder[inOrder.length >> 1];
}

function placeUniquePhrases(tokens: readonly Token[], from: number, until: number): Map<string, number> {
  const places = new Map<string, number>();
  for (let at = from; at + ANCHOR_TOKENS <= until; at++) {
    const phrase = tokens
      .slice(at, at + ANCHOR_TOKENS)
      .map(({ text }) => text)
      .join(' ');
    places.set(phrase, places.has(phrase) ? -1 : at);
  }
  return new Map([...places].filter(([, at]) => at >= 0));
}

/** How each cell was reached. */
const FROM = { matchAfterMatch: 1, gapAfterMatch: 2, gapAfterRow: 4 } as const;

const startsLine = (tokens: readonly Token[], at: number): boolean => tokens[at]?.line !== tokens[at - 1]?.line;

/** The best path through a table whose cells end either in a match or in a gap. */
function matchInBox([[top, left], [bottom, right]]: Box, { written, recognised, dueSec }: Sequences): TokenPair[] {
  const width = right - left + 1;
  const paths = new Uint8Array((bottom - top + 1) * width);
  const pauses = Array.from({ length: width }, (_, column) => startsLine(recognised, left + column));
  let [matches, gaps] = [new Float64Array(width).fill(-Infinity), new Float64Array(width)];
  for (let row = top; row < bottom; row++) {
    const [nextMatches, nextGaps] = [new Float64Array(width).fill(-Infinity), new Float64Array(width)];
    const { text, line } = written[row] as Token;
    const [isFirst, isLast] = [startsLine(written, row), startsLine(written, row + 1)];
    for (let column = 1; column < width; column++) {
      const token = recognised[left + column - 1] as TimedToken;
      const [above, before] = [gaps[column] as number, nextGaps[column - 1] as number];
      let path: number = above > before ? FROM.gapAfterRow : 0;
      let gap = Math.max(above, before);
      if (token.text === text) {
        const goesOn = matches[column - 1] as number;
        const begins = (gaps[column - 1] as number) + (isFirst ? 0 : SCORE.gapEdge);
        const lateSec = Math.min(SCORE.mostSecLate, Math.abs(token.start - (dueSec[line] ?? token.start)));
        const bonus = isFirst ? (pauses[column - 1] ? SCORE.bothStart : 0) + SCORE.perSecLate * lateSec : 0;
        const match = Math.max(goesOn, begins) + SCORE.match + bonus;
        const ended = match + (isLast ? 0 : pauses[column] ? SCORE.gapAtPause : SCORE.gapEdge);
        if (goesOn >= begins) path |= FROM.matchAfterMatch;
        if (ended > gap) [gap, path] = [ended, path | FROM.gapAfterMatch];
        nextMatches[column] = match;
      }
      nextGaps[column] = gap;
      paths[(row - top + 1) * width + column] = path;
    }
    [matches, gaps] = [nextMatches, nextGaps];
  }

  const pairs: TokenPair[] = [];
  let [row, column] = [bottom - top, width - 1];
  let isMatch = (matches[column] as number) > (gaps[column] as number);
  while (row > 0 && column > 0) {
    const path = paths[row * width + column] as number;
    if (isMatch || path & FROM.gapAfterMatch) {
      pairs.push([top + --row, left + --column]);
      isMatch = Boolean(path & FROM.matchAfterMatch);
    } else if (path & FROM.gapAfterRow) row--;
    else column--;
  }
  return pairs.reverse();
}

/** "4471" and "4417" have digits in common, and are different words. */
function keepWholeWords(pairs: readonly TokenPair[], { written, recognised }: Sequences): TokenPair[] {
  const isBoundary = (row: number, column: number): boolean =>
    (written[row]?.startsWord ?? true) && (recognised[column]?.startsWord ?? true);
  const kept: TokenPair[] = [];
  let word: TokenPair[] = [];
  for (const [row, column] of pairs) {
    const last = word.at(-1);
    const goesOn = last?.[0] === row - 1 && last[1] === column - 1;
    if (!goesOn) word = [];
    if (!goesOn && !isBoundary(row, column)) continue;
    word.push([row, column]);
    if (isBoundary(row + 1, column + 1)) kept.push(...word.splice(0));
  }
  return kept;
}
