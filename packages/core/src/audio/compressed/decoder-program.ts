import { packageFile } from '@hotato/base';

/** The Action's bundle may not carry the decoders, for their licences. Its build makes this null. */
export const DECODER_PROGRAM: string | null = packageFile('dist/lib/core/decoder.mjs');
