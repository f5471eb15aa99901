import { statSync } from 'node:fs';
import { VOICE_NAMES } from '@hotato/corpus';
import { distance } from 'fastest-levenshtein';

const AUDIO_FILE = /\.(wav|mp3|ogg|opus|webm|flac|m4a)$/i;
const OTHER_AUDIO_FILE = /\.(wave?|aac|aiff?|amr|au|caf|mp4|oga|pcm|raw|ulaw|wma)$/i;
const PATH_START = /^(\.{0,2}|~|[a-z]:)[/\\]/i;
const ONE_WORD_PATH = /^[^\s@]*(\p{L}[/\\]|[\p{L}\d]\.\p{L}[\p{L}\d]{1,3}$)\S*$/u;
const SLUG = /^[a-z][a-z\d]*([-_][a-z\d]+)+$/;

export function isPath(clip: string): boolean {
  if (AUDIO_FILE.test(clip)) return true;
  try {
    return statSync(clip).isFile();
  } catch {
    // A sentence may be too long for the name of a file.
    return false;
  }
}

/** Whether it was meant as a path or as a name from the voice bank, though it is neither. Spoken, it could pass a test. */
export const isMistyped = (clip: string): boolean =>
  [OTHER_AUDIO_FILE, PATH_START, ONE_WORD_PATH, SLUG].some((shape) => shape.test(clip)) ||
  (/^[a-z]+$/.test(clip) && VOICE_NAMES.some((name) => isSlipFor(name, clip)));

const sortLetters = (word: string): string => [...word].sort().join('');

/** Short words lie close together: "no" is two letters from "um". */
const isSlipFor = (name: string, word: string): boolean =>
  name.length > 2 && (distance(name, word) <= (name.length > 5 ? 2 : 1) || sortLetters(name) === sortLetters(word));
