import { readClipWords } from '../voices.js';
import type { CutInScenario } from './cut-ins.js';

const LANGUAGES = {
  es: ['Spanish', 'si', 'vale'],
  de: ['German', 'ja', 'genau'],
  fr: ['French', 'oui', 'daccord'],
  pt: ['Portuguese', 'uhum', 'ne'],
  ja: ['Japanese', 'hai', 'ee'],
  hi: ['Hindi', 'haan', 'achha'],
};

const say = (clip: string, expect: CutInScenario['expect'], title: string): CutInScenario => ({
  ...{ id: clip, title, expect },
  caller: [[clip, 0]],
});

/** Each language has an interruption too, which an agent that never stops fails. */
export const listBackchannels = (): CutInScenario[] =>
  Object.entries(LANGUAGES).flatMap(([code, [language, ...words]]) => [
    ...words
      .map((word) => `${code}-${word}`)
      .map((clip) =>
        say(clip, 'hold', `The caller says "${readClipWords(clip).toLowerCase()}" in ${language} while listening`),
      ),
    say(`${code}-interruption`, 'yield', `The caller cuts in, in ${language}`),
  ]);
