import type { HotatoError } from '@hotato/base';
import type { ErrorJson } from '@hotato/schema';

/** How every JSON document of the command line begins. */
export const HEADER = { tool: 'hotato', schema_version: '1' } as const;

export function toErrorJson({ code, message }: HotatoError): ErrorJson {
  return { ...HEADER, ok: false, error_code: code, message, exit_code: 2 };
}
