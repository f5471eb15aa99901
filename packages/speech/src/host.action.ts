import { join } from 'node:path';

/** The Action's build puts it beside the bundle. */
export const SPEECH_PROGRAM: string = join(__dirname, 'speech.js');
export const explainInstalling = (): string => 'Add "speech: true" to the inputs of this step.';
