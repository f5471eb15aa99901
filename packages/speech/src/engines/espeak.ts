import { execFile } from 'node:child_process';
import { oneLine } from '@hotato/base';
import { unavailable } from '@hotato/base/http';
import type { Voice } from '../engine.js';
import type { EngineSettings } from './options.js';
import { MAX_AUDIO_MB, toVoice } from './to-voice.js';

export const ESPEAK = 'espeak-ng';

const WORDS_A_MINUTE = 175;

export function espeakVoice(settings: EngineSettings): Voice {
  const { language = 'en-US' } = settings;
  return toVoice(
    (text, speakingRate, signal) =>
      new Promise((resolve, reject) => {
        const pace = String(Math.round(WORDS_A_MINUTE * speakingRate));
        const flags = ['-v', language, '-s', pace, '-b', '1', '--stdin', '--stdout'];
        const options = { encoding: 'buffer', maxBuffer: MAX_AUDIO_MB * 2 ** 20, signal } as const;
        const { stdin } = execFile(ESPEAK, flags, options, (error, wav, complaint) =>
          error ? reject(explainFailure(error.code, complaint.toString(), language)) : resolve(wav),
        );
        // It may exit before it has read the text, and then its own complaint says more than the broken pipe.
        stdin?.on('error', () => {}).end(asPlainWords(text));
      }),
    settings,
  );
}

/** espeak-ng takes control characters for commands, and what stands in double brackets for phonemes. */
const asPlainWords = (text: string): string => `${oneLine(text).replace(/\[(?=\[)/g, '[ ')}\n`;

function explainFailure(code: unknown, complaint: string, language: string): Error {
  if (code === 'ENOENT') {
    return unavailable(
      `espeak-ng is not installed, so nothing can speak "${language}". Install it ("apt install espeak-ng" or "brew install espeak-ng"), or give another "voice" in the speech options.`,
    );
  }
  if (complaint.includes('voice does not exist')) {
    return unavailable(
      `espeak-ng has no voice for "${language}". Pick a language from "espeak-ng --voices", or give another "voice" in the speech options.`,
    );
  }
  return unavailable(
    `espeak-ng failed (${oneLine(complaint).trim() || code}). Check that it runs, or give another "voice".`,
  );
}
