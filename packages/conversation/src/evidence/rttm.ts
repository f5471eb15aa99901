import { basename, extname } from 'node:path';
import { addToGroup, filledLines, HotatoError, parseDecimal, rounded } from '@hotato/base';
import type { SpeakerTurn } from '@hotato/core';
import { refuseTooMany } from './entry.js';

const EXAMPLE = 'SPEAKER call 1 0.50 2.25 <NA> <NA> agent <NA> <NA>';
/** Comments, and the format's records that are no turns. */
const NO_TURN =
  /^(;;|#|(SPKR-INFO|SEGMENT|NOSCORE|NO_RT_METADATA|LEXEME|NON-LEX|NON-SPEECH|FILLER|EDIT|IP|SU|CB|A\/P)\s)/;
export const RTTM_TURN = /^\s*SPEAKER\s/i;
const MAX_LISTED = 5;

/** The turns of `recording`. `name` is what messages call the text. */
export function parseRttm(text: string, name: string, recording: string): SpeakerTurn[] {
  const files = new Map<string, SpeakerTurn[]>();
  let count = 0;
  for (const line of filledLines(text)) {
    if (NO_TURN.test(line.text)) continue;
    refuseTooMany(++count, () => name);
    const [, file = '', , onset = '', length = '', , , speaker] = line.text.split(/\s+/);
    const [start = -1, lengthSec = -1] = [onset, length].map((field) => parseDecimal(field));
    if (!RTTM_TURN.test(line.text) || speaker === undefined || speaker === '<NA>' || start < 0 || lengthSec < 0)
      throw new HotatoError(
        'invalid_file',
        `${name}:${line.number}: this is not a turn in RTTM. Write the file's name with no spaces, then the channel, the start and the length in seconds, and the speaker, as in: ${EXAMPLE}`,
      );
    const turn = { speaker, start, end: rounded(start + lengthSec) };
    addToGroup(files, file, turn);
  }
  if (files.size <= 1) return [...files.values()].flat();

  const stem = basename(recording, extname(recording));
  const own = files.get(stem) ?? files.get(basename(recording));
  if (own) return own;
  const listed = [...files.keys()].slice(0, MAX_LISTED).map((file) => JSON.stringify(file));
  throw new HotatoError(
    'invalid_file',
    `${name} has the turns of ${files.size} recordings (${listed.join(', ')}${files.size > MAX_LISTED ? ' and more' : ''}), and none is named ${JSON.stringify(stem)}. Keep only this one's lines.`,
  );
}
