import { expect, test } from 'vitest';
import { folderWith } from '../support/index.js';
import { findTypeErrors } from '../support/type-errors.js';

const USES = `import { openai } from '@ai-sdk/openai';
  import type { SpeechModelV2, TranscriptionModelV2 } from '@ai-sdk/provider';
  import type { SpeechOptions } from 'hotato';

  declare const [voice, recogniser]: [SpeechModelV2, TranscriptionModelV2];
  export const all: SpeechOptions[] = [
    { voice: openai.speech('tts-1'), recogniser: openai.transcription('whisper-1') },
    { voice, recogniser },
    { voice: (text) => text.trim(), recogniser: (wav) => new Blob([wav]).text() },
    // @ts-expect-error
    { voice: openai.transcription('whisper-1') },
    // @ts-expect-error
    { recogniser: openai.speech('tts-1') },
  ];`;

test("the AI SDK's own models fit the speech options, each in its place", () => {
  const compilerOptions = { strict: true, module: 'nodenext', noEmit: true, skipLibCheck: true, types: [] };
  const folder = folderWith({ 'package.json': {}, 'tsconfig.json': { compilerOptions }, 'uses.ts': USES });
  expect(findTypeErrors(folder)).toBe('');
});
