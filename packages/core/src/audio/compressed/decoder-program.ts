import { packageFile } from '@hotato/base';

/** The Action has none: see decoder-program.action.ts. */
export const DECODER_PROGRAM: string | null = packageFile('dist/lib/core/decoder.mjs');
