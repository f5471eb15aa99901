import { packageFile } from '@hotato/base';

export const SPEECH_PROGRAM: string = packageFile('dist/lib/speech/thread.mjs');
