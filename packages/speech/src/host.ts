import { packageFile, quoteCommand } from '@hotato/base';

export const SPEECH_PROGRAM: string = packageFile('dist/lib/speech/thread.mjs');
export const explainInstalling = (): string => `Run ${quoteCommand('speech install')}.`;
