import type { HotatoError } from '@hotato/base';

/** How every JSON document of the command line begins. */
export const HEADER = { tool: 'hotato', schema_version: '1' } as const;

/** schema/error.schema.json */
export function toErrorJson({ code, message }: HotatoError): object {
  return { ...HEADER, ok: false, error_code: code, message, exit_code: 2 };
}
