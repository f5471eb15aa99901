import { HotatoError } from '@hotato/base';
import type { ContentfulStatusCode } from 'hono/utils/http-status';

/** A request that will not be met. Its message names the cause and the next step. */
export class HttpRefusal extends Error {
  readonly status: ContentfulStatusCode;

  constructor(status: ContentfulStatusCode, message: string) {
    super(message);
    this.status = status;
  }
}

const STATUSES: Partial<Record<HotatoError['code'], ContentfulStatusCode>> = {
  file_not_found: 404,
  file_exists: 409,
  input_too_large: 413,
  io_error: 500,
  internal_error: 500,
  backend_unavailable: 503,
};

/** The message of an unforeseen error may quote a query and its values, so it is never passed on. */
export function toRefusal(error: unknown): HttpRefusal {
  if (error instanceof HttpRefusal) return error;
  if (error instanceof HotatoError) return new HttpRefusal(STATUSES[error.code] ?? 400, error.message);
  return new HttpRefusal(
    500,
    "The server could not answer. Check that its database is running, and try again. If this goes on, it is a bug in hotato: please report it with the line from the server's log.",
  );
}
