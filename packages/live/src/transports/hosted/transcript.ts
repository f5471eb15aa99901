import { type OpenLine, pullBackUnplayed } from '../../evidence/unplayed.js';
import type { Line, TextReport } from '../../transport.js';

const MAX_CHARACTERS = 4 * 2 ** 20;
const MAX_LINES = 100_000;

/** The words of a call. They are reported when it is over, since until then a vendor may correct or complete them. */
export class TranscriptDraft {
  readonly #line: Line;
  readonly #lines: OpenLine[] = [];
  readonly #sinceClear: OpenLine[] = [];
  #characters = 0;

  constructor(line: Line) {
    this.#line = line;
  }

  /** Gives a function that changes the line's text. */
  add(place: Omit<TextReport, 'text'>, text: unknown = ''): Rewrite {
    const said: OpenLine = { ...place, text: '' };
    this.#lines.push(said);
    this.#sinceClear.push(said);
    const rewrite: Rewrite = (words, { isAdded = false } = {}) => {
      if (typeof words !== 'string') return;
      this.#characters += words.length;
      if (this.#characters <= MAX_CHARACTERS && this.#lines.length <= MAX_LINES)
        said.text = isAdded ? said.text + words : words;
      else this.#line.fail('The agent flooded the line with text. Look for a loop that speaks without end.');
    };
    rewrite(text);
    return rewrite;
  }

  noteClear(): void {
    pullBackUnplayed(this.#sinceClear.splice(0), this.#line.now);
  }

  report(): void {
    for (const said of this.#lines.splice(0)) if (said.text.trim() !== '') this.#line.reportText?.(said);
  }
}

export type Rewrite = (words: unknown, how?: { readonly isAdded?: boolean }) => void;
