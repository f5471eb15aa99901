import { HotatoError, oneLine } from '@hotato/base';
import type { MiddlewareHandler } from 'hono';
import { matchedRoutes } from 'hono/route';
import { HttpRefusal } from './refusal.js';
import type { AppEnv } from './view.js';

export type Log = (line: string) => void;

/** The kind of an unforeseen error and where it was thrown. Its message is left out, as it may quote a call. */
function describeFault(error: Error | undefined): string | undefined {
  if (error === undefined || error instanceof HttpRefusal) return undefined;
  const { code } = error as { code?: unknown };
  if (error instanceof HotatoError) return error.code;
  const place = /[\w.-]+:\d+:\d+(?=\)?$)/m.exec(error.stack?.replace(error.message, '') ?? '')?.[0];
  return [error.name, code, place && `at ${place}`].filter(Boolean).join(' ');
}

/** It gives the route, such as /conversation/:id, and nothing of the address, which may hold a token or a search. */
export const logRequests =
  (log: Log): MiddlewareHandler<AppEnv> =>
  async (c, next) => {
    const startedAt = performance.now();
    await next();
    const route = matchedRoutes(c).find(({ method }) => method !== 'ALL')?.path ?? '(no route)';
    const took = `${Math.round(performance.now() - startedAt)} ms`;
    const parts = [new Date().toISOString(), c.req.method, route, c.res.status, took, describeFault(c.error)];
    log(oneLine(parts.filter(Boolean).join(' ')));
  };
