import { readFileSync } from 'node:fs';
import { packageFile } from '@hotato/base';
import { etag } from 'hono/etag';
import type { App, View } from './view.js';

const FROM_REPORT = ['style.css', 'player.js'];
export const STYLES = ['style.css', 'workspace.css'];
export const SCRIPT_FILE = 'workspace.js';

export const readServedAsset = (name: string): string =>
  readFileSync(packageFile('dist', 'lib', FROM_REPORT.includes(name) ? 'report' : 'workspace', name), 'utf8');

/** Each has a route of its own, so no part of an address ever becomes part of a path. */
export function addAssets(app: App, views: readonly View[]): void {
  for (const name of new Set([...STYLES, SCRIPT_FILE, ...views.flatMap(({ script }) => script ?? [])])) {
    app.get(`/assets/${name}`, etag(), (c) =>
      c.body(readServedAsset(name), 200, {
        'Content-Type': `text/${name.endsWith('.css') ? 'css' : 'javascript'}; charset=utf-8`,
        'Cache-Control': 'private, no-cache',
      }),
    );
  }
}
