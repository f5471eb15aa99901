import type { Setting } from '@hotato/core';
import type { Spelling } from '../inspect/inspection.js';
import type { Found } from './look-up.js';
import type { CallSite } from './outline.js';
import type { Source } from './parse.js';

/** What a file says of one setting. */
export interface Sighting {
  readonly name: string;
  readonly spelling: Spelling;
  readonly found: Found;
  /** The call that sets it, or would. */
  readonly call?: CallSite;
  readonly note?: string;
}

export interface SourceReader {
  read(source: Source, setting: Setting): Sighting;
  /** The turn strategies that the file makes. */
  listStrategies?(source: Source): string[];
}
