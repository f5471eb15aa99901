import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { packageFile, percentile } from '@hotato/base';
import { listMoments, type StoreSettings, withStore } from '@hotato/workspace';
import { VIEWS } from '@hotato/workspace/server';
import pg from 'pg';
import { type BenchRow, limitRow } from '../measure.js';
import { listAddresses } from './addresses.js';
import { seedWorkspace } from './seed.js';
import { startServer, type TimedServer } from './server.js';

const ROUNDS = 20;
const LABELS = 100;
const LIMIT_MS = 200;
const LIMIT_MB = 300;

export const workspaceOnSqlite = (folder: string): Promise<BenchRow[]> =>
  measureWorkspace('SQLite', folder, { home: join(folder, 'sqlite'), database: null });

/** It uses the server that the tests would: Debian's, or that of HOTATO_TEST_POSTGRES_URL. */
export async function workspaceOnPostgres(folder: string): Promise<BenchRow[]> {
  const { setup } = require(packageFile('test/support/postgres.ts'));
  const stop: (() => void) | undefined = await setup();
  const server = process.env.HOTATO_TEST_POSTGRES_URL;
  if (!server)
    return [{ work: 'The workspace on PostgreSQL', measured: 'not installed', target: 'measured', met: false }];
  const [client, schema, url] = [new pg.Client(server), `bench_${randomBytes(8).toString('hex')}`, new URL(server)];
  url.searchParams.set('options', `-csearch_path=${schema}`);
  await client.connect();
  await client.query(`create schema ${schema}`);
  try {
    return await measureWorkspace('PostgreSQL', folder, { home: join(folder, 'postgres'), database: url.href });
  } finally {
    await client.query(`drop schema ${schema} cascade`).finally(() => client.end());
    stop?.();
  }
}

async function measureWorkspace(engine: string, folder: string, settings: StoreSettings): Promise<BenchRow[]> {
  const start = performance.now();
  const { addresses, open } = await withStore({ ...settings, create: true }, async (store) => {
    await seedWorkspace(store, folder);
    return { addresses: await listAddresses(store), open: (await listMoments(store, {}, { limit: LABELS })).moments };
  });
  console.error(`Filled ${engine} in ${((performance.now() - start) / 1000).toFixed(0)} s.`);

  const server = await startServer(settings);
  const rows: BenchRow[] = [];
  try {
    for (const { path } of VIEWS) {
      const asked = addresses[path];
      if (!asked) throw new Error(`The benchmark has no address for the view ${path}. Add some to addresses.ts.`);
      rows.push(await timeView(server, `${engine}: \`${path}\``, asked));
    }
    const times: number[] = [];
    for (const { id, choices } of open)
      times.push(await server.time(`/review/${id}/decision`, { decision: choices[0] }));
    rows.push(limitRow(`${engine}: a label, p95`, percentile(times, 95) as number, 'ms', LIMIT_MS));
  } finally {
    rows.push(limitRow(`${engine}: the server's peak memory`, await server.stop(), 'MB', LIMIT_MB));
  }
  return rows;
}

/** Each address has its own p95, so that quick ones cannot hide a slow one. The row gives the worst. */
async function timeView(server: TimedServer, name: string, pages: readonly string[]): Promise<BenchRow> {
  const addresses = pages.flatMap((page) => [page, `${page}${page.includes('?') ? '&' : '?'}format=json`]);
  const times = new Map(addresses.map((address) => [address, [] as number[]]));
  for (let round = 0; round < ROUNDS; round++)
    for (const [address, taken] of times) taken.push(await server.time(address));
  const [address, p95] = [...times]
    .map(([each, taken]) => [each, percentile(taken, 95) as number] as const)
    .reduce((worst, next) => (next[1] > worst[1] ? next : worst));
  const query = address.split('?')[1] ?? 'no filter';
  return limitRow(`${name}, p95 of the slowest of ${addresses.length} addresses (${query})`, p95, 'ms', LIMIT_MS);
}
