import { loadCall, transcribe } from '@hotato/api';
import { findPhrase } from '@hotato/conversation';
import { ROLES } from '@hotato/core';
import { listWavFiles, readSegments } from '../calls.js';
import { pick, randomFrom } from '../hard-calls/sound.js';
import { judgeSaid, type Verdicts } from './verdicts.js';

const EACH_CHANNEL = 8;
const LENGTHS = [2, 3, 4];

const splitWords = (text: string): string[] => text.split(' ').filter((word) => /^[a-z']+$/.test(word));

/** Each run of two to four words in a line, but for one with a noise in it or with a part of a number. */
const listPhrases = (line: string): string[] =>
  LENGTHS.flatMap((length) =>
    line.split(' ').flatMap((_, at, words) => {
      const phrase = words.slice(at, at + length).join(' ');
      return splitWords(phrase).length === length && findPhrase(words, phrase) ? phrase : [];
    }),
  );

/** For each party of each recording, phrases from its own transcript, and phrases that only other calls have. */
export async function judgeRealPhrases(folder: string, seed: number): Promise<Verdicts> {
  const random = randomFrom(seed);
  const recordings = listWavFiles(folder).map((path) => ({ path, segments: readSegments(path) }));
  const everyPhrase = recordings.flatMap(({ segments }) => segments.flatMap(({ text }) => listPhrases(text)));
  const verdicts: Verdicts = { right: [], wrong: [] };
  for (const { path, segments } of recordings) {
    const call = await transcribe(loadCall(path), { cache: false });
    for (const role of ROLES) {
      const lines = segments.filter((segment) => segment.role === role).map(({ text }) => text);
      const [said, words] = [lines.flatMap(listPhrases), lines.flatMap(splitWords)];
      for (let judged = 0; judged < EACH_CHANNEL && said.length > 0; ) {
        const other = pick(random, everyPhrase);
        if (findPhrase(words, other)) continue;
        verdicts.right.push(judgeSaid(call, pick(random, said), role));
        verdicts.wrong.push(judgeSaid(call, other, role));
        judged++;
      }
    }
  }
  return verdicts;
}
