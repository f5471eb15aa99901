/** The Action's bundle may not carry the decoders, for their licences. */
export const DECODER_PROGRAM: string | null = null;
export const HASHER_PROGRAM: string | null = null;
