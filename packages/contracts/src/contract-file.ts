import { join } from 'node:path';

/** Where each part of a contract is, inside its folder. */
export const PARTS = {
  contract: 'contract.json',
  attestation: 'attestation.json',
  audio: 'audio/event.wav',
  trace: 'traces/voice_trace.jsonl',
} as const;

export const SUFFIX = '.hotato';

export const folderFor = (id: string, parent: string): string => join(parent, id + SUFFIX);
