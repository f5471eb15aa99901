import { packageFile } from '@hotato/base';

export const PACER_PROGRAM: string = packageFile('dist/lib/live/pacer.js');
