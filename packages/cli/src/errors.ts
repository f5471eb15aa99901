import { HotatoError } from '@hotato/base';

export function toHotatoError(thrown: unknown): HotatoError {
  if (thrown instanceof HotatoError) return thrown;
  return new HotatoError(
    'internal_error',
    `This is a bug in hotato; please report it with the command you ran. ${String(thrown)}`,
  );
}
