import { packageFile } from '@hotato/base';

export const SPEECH_PROGRAM: string = packageFile('dist/lib/speech/thread.mjs');
export const HOW_TO_INSTALL: string = 'Run "npx hotato speech install".';
