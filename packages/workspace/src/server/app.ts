import { quoteCommand } from '@hotato/base';
import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { explainStoreError, type Store } from '../store/index.js';
import { answerRefusal, answerView } from './answer.js';
import { addAssets } from './assets.js';
import { forbidCaching, setSecureHeaders } from './guards/headers.js';
import type { Credentials } from './guards/keys.js';
import { checkHost, checkOrigin, isRead, type Names } from './guards/origin.js';
import { endSession } from './guards/session.js';
import { requireToken } from './guards/sign-in.js';
import { HttpRefusal, toRefusal } from './refusal.js';
import { type Log, logRequests } from './request-log.js';
import { readReviewer, rememberReviewer } from './reviewer.js';
import type { App, AppEnv, View } from './view.js';
import { VIEWS } from './views/index.js';

export interface AppOptions extends Names {
  readonly store: Store;
  readonly keys: Credentials;
  /** The name for whoever has not given one. */
  readonly reviewer?: string;
  readonly isReadOnly?: boolean;
  readonly isDemo?: boolean;
  readonly log?: Log;
  readonly views?: readonly View[];
}

const LARGEST_BODY_KB = 64;

/** Each guard covers all that is added after it, so their order matters. */
export function createApp(options: AppOptions): App {
  const { keys, isReadOnly, log, views = VIEWS } = options;
  const app: App = new Hono();
  if (log) app.use(logRequests(log));
  app.use(setSecureHeaders(), forbidCaching, checkHost(options), checkOrigin(options));
  app.use(bodyLimit({ maxSize: LARGEST_BODY_KB * 1024, onError: refuseLargeBody }));
  app.use(requireToken(keys), beginVisit(options));
  app.post('/sign-out', endSession);
  if (isReadOnly) app.use(refuseChanges);
  app.post('/reviewer', rememberReviewer);
  addAssets(app, views);
  for (const view of views) {
    app.get(view.path, (c) => answerView(c, view, views));
    view.addRoutes?.(app);
  }
  app.notFound((c) =>
    answerRefusal(c, new HttpRefusal(404, 'There is nothing at this address. Check the link.'), views),
  );
  app.onError((error, c) => answerRefusal(c, toRefusal(explainStoreError(options.store, error)), views));
  return app;
}

const beginVisit =
  ({ store, reviewer, isReadOnly = false, isDemo = false }: AppOptions): MiddlewareHandler<AppEnv> =>
  (c, next) => {
    // PostgreSQL takes no NUL in text.
    if (c.req.url.includes('%00')) throw new HttpRefusal(400, 'The address holds a NUL character. Check the link.');
    c.set('visit', {
      store,
      path: new URL(c.req.url).pathname,
      query: Object.fromEntries(Object.entries(c.req.query()).filter(([, value]) => value !== '')),
      params: {},
      reviewer: readReviewer(c) ?? reviewer,
      isReadOnly,
      isDemo,
    });
    return next();
  };

function refuseLargeBody(): never {
  throw new HttpRefusal(413, `A request may hold at most ${LARGEST_BODY_KB} kB. Send less.`);
}

const refuseChanges: MiddlewareHandler = (c, next) => {
  if (isRead(c.req.method)) return next();
  throw new HttpRefusal(
    403,
    `This workspace is read-only. To change it, start ${quoteCommand('serve')} without --read-only.`,
  );
};
