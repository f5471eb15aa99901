/** The Action's bundle may not carry the decoders, for their licences. */
export const DECODER_BUNDLES: Readonly<Record<'module' | 'program', string>> | null = null;
export const READER_PROGRAM: string | null = null;
