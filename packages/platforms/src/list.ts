import { HotatoError } from '@hotato/base';
import type { Access } from './access.js';
import { isSafeId } from './addresses.js';
import { Client } from './client.js';
import type { Query } from './vendor.js';

export interface Selection extends Omit<Query, 'cursor'> {
  readonly limit?: number;
  /** These are pulled whatever their age. */
  readonly callIds?: readonly string[];
}

interface Listing {
  readonly ids: readonly string[];
  /** Why the list broke off after these. */
  readonly error?: string;
}

export async function listPlatformCalls(client: Client, selection: Selection): Promise<Listing> {
  if (selection.callIds) return { ids: await lookUp(client, selection.callIds) };
  checkAgentFilter(client.access, selection.agentId);
  const ids: string[] = [];
  try {
    for await (const id of recentIds(client, selection)) if (ids.push(id) === selection.limit) break;
    return { ids };
  } catch (error) {
    if (ids.length === 0 || !(error instanceof HotatoError)) throw error;
    return { ids, error: error.message };
  }
}

/** Throws unless the key may list calls. */
export async function checkAccess(access: Access, agentId?: string): Promise<void> {
  checkAgentFilter(access, agentId);
  await access.vendor.list(new Client(access), { since: Date.now() / 1000, agentId });
}

function checkAgentFilter({ vendor: { title, agentFilter } }: Access, agentId: string | undefined): void {
  if (agentFilter === 'required' && agentId === undefined)
    throw new HotatoError('missing_input', `${title} lists calls for one agent at a time. Add --agent-id ID.`);
  if (agentFilter === undefined && agentId !== undefined)
    throw new HotatoError('usage_error', `${title} cannot list calls by agent. Leave --agent-id out.`);
}

async function lookUp(client: Client, given: readonly string[]): Promise<string[]> {
  const { vendor } = client.access;
  if (!given.every(isSafeId))
    throw new HotatoError(
      'usage_error',
      `A call's id has only letters, digits, "_" and "-". Copy it from ${vendor.title} again.`,
    );
  const ids: string[] = [];
  for (const id of given) {
    const found = (await vendor.findIds?.(client, id)) ?? [id];
    if (found.length === 0)
      throw new HotatoError(
        'backend_unavailable',
        `${vendor.title} has no recording of ${id}. Check the id, and that recording is on.`,
      );
    ids.push(...found);
  }
  return [...new Set(ids)];
}

/** Pages can overlap, and not every platform can filter by time. */
async function* recentIds(client: Client, { since, agentId }: Selection): AsyncIterable<string> {
  const { vendor } = client.access;
  const [seen, cursors] = [new Set<string>(), new Set<string>()];
  for (let cursor: string | undefined; ; ) {
    const { calls, next } = await vendor.list(client, { since, agentId, cursor });
    const fresh = calls.filter(({ id }) => !seen.has(id) && seen.add(id));
    const recent = fresh.filter(({ startedAt = since }) => startedAt >= since);
    yield* recent.map(({ id }) => id);
    if (next === undefined || (fresh.length > 0 && recent.length === 0)) return;
    if (cursors.has(next) || (calls.length > 0 && fresh.length === 0))
      throw new HotatoError(
        'backend_unavailable',
        `${vendor.title} gave the same page twice. Try again, or pull the rest with --call-id.`,
      );
    cursors.add(next);
    cursor = next;
  }
}
