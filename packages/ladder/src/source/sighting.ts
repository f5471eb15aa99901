import type { Setting } from '@hotato/core';
import type { Spelling } from '../inspect/inspection.js';
import type { Found } from './look-up.js';
import type { CallSite } from './outline.js';
import type { ParsedSource } from './parse.js';

/** What a file says of one setting. */
export interface SettingInSource {
  readonly name: string;
  readonly spelling: Spelling;
  readonly found: Found;
  /** The call that sets it, or would. */
  readonly call?: CallSite;
  readonly note?: string;
}

export interface SourceReader {
  read(source: ParsedSource, setting: Setting): SettingInSource;
  /** The turn strategies that the file makes. */
  listStrategies?(source: ParsedSource): string[];
}
