import { packageFile } from '@hotato/base';

// The Action has neither: see programs.action.ts.
export const DECODER_BUNDLES: Readonly<Record<'module' | 'program', string>> | null = {
  module: packageFile('dist/lib/core/decode-file.mjs'),
  program: packageFile('dist/lib/core/decoder.mjs'),
};
export const READER_PROGRAM: string | null = packageFile('dist/lib/core/read-ahead.js');
