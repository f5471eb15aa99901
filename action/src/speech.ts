import { type Call, requireRecording } from '@hotato/core';
import { createHearing } from '@hotato/speech';
import { installSpeech } from '@hotato/speech/install';
import { readEvent } from './event.js';
import { readChoiceInput, readInput } from './inputs.js';
import { mayRunForkWithSecrets } from './live.js';
import { log } from './log.js';

export async function installSpeechIfAsked(): Promise<void> {
  if (readChoiceInput('speech', ['false', 'true']) === 'false') return;
  await installSpeech({
    // A fork's .npmrc could send this step's secrets to a registry of its own.
    ignoresProject: mayRunForkWithSecrets(await readEvent()),
    onFetch: ({ name, version }) => log(`Fetching ${name}@${version}`),
  });
}

/** With "speech", a recording's words are recognised when a check first asks for them. */
export function withHearing(call: Call): Call {
  return readInput('speech')?.toLowerCase() === 'true'
    ? { ...call, hearing: createHearing(requireRecording(call)) }
    : call;
}
