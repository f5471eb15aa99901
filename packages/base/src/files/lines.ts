export interface TextLine {
  /** Without the space around it, which includes the byte order marks in files joined with `cat`. */
  readonly text: string;
  readonly number: number;
}

const [LINE_FEED, RETURN] = [10, 13];

/** Splitting a long text to count its lines would take many times its size. */
function countBreaks(text: string, from: number, to: number): number {
  let breaks = 0;
  for (let at = from; at < to; at++) {
    const code = text.charCodeAt(at);
    if (code === LINE_FEED || (code === RETURN && text.charCodeAt(at + 1) !== LINE_FEED)) breaks++;
  }
  return breaks;
}

export const lineAt = (text: string, offset: number): number => 1 + countBreaks(text, 0, offset);

/** The lines that are not blank, one at a time. */
export function* filledLines(text: string): Generator<TextLine, undefined> {
  let [number, end] = [1, 0];
  for (const { 0: line, index } of text.matchAll(/\S[^\r\n]*/g)) {
    number += countBreaks(text, end, index);
    end = index + line.length;
    yield { text: line.trimEnd(), number };
  }
}
