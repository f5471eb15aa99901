import { DAY_MS } from '../days.js';
import { requireAgent } from '../ingest/agents.js';
import { audit, change, type Store, toBit } from '../store/index.js';
import type { Consent } from '../store/tables/privacy.js';
import { type DeletionPlan, selectDoomed, toPlan } from './delete.js';
import { lookUpCall, refuseUnknownCall } from './find-calls.js';

export interface KeepPeriod {
  /** Null for every agent that has no period of its own. */
  readonly agent: string | null;
  /** Null for ever. */
  readonly days: number | null;
}

export interface CallTerms {
  readonly callId: string;
  readonly consent: Consent;
  readonly isHeld: boolean;
}

/** The first is that of the workspace. */
export async function listKeepPeriods({ db, workspace }: Store): Promise<KeepPeriod[]> {
  const rows = await db
    .selectFrom('keepPeriods')
    .selectAll()
    .where('workspace', '=', workspace)
    .orderBy('agent')
    .execute();
  const periods = rows.map(({ agent, days }) => ({ agent: agent || null, days }));
  return periods[0]?.agent === null ? periods : [{ agent: null, days: null }, ...periods];
}

export const setKeepPeriod = (outer: Store, { agent, days }: KeepPeriod, actor: string): Promise<void> =>
  change(outer, async (store) => {
    const { db, workspace } = store;
    if (agent !== null) await requireAgent(store, agent);
    await db
      .insertInto('keepPeriods')
      .values({ workspace, agent: agent ?? '', days })
      .onConflict((conflict) => conflict.columns(['workspace', 'agent']).doUpdateSet({ days }))
      .execute();
    await audit(store, { actor, action: 'retention.set', subject: agent ?? workspace, detail: { keep_days: days } });
  });

/** Changes what is given, for all of the calls or for none. Gives their terms as they now are. */
export const setCallTerms = (
  outer: Store,
  ids: readonly string[],
  changes: Partial<Omit<CallTerms, 'callId'>>,
  actor: string,
): Promise<CallTerms[]> =>
  change(outer, async (store) => {
    const { db, workspace } = store;
    const all: CallTerms[] = [];
    for (const callId of new Set(ids)) {
      if (!(await lookUpCall(store, callId))) await refuseUnknownCall(store, callId);
      const before = await readCallTerms(store, callId);
      const { consent = before.consent, isHeld = before.isHeld } = changes;
      all.push({ callId, consent, isHeld });
      if (consent === before.consent && isHeld === before.isHeld) continue;
      const terms = { consent, isHeld: toBit(isHeld) };
      await db
        .insertInto('callTerms')
        .values({ workspace, callId, ...terms })
        .onConflict((conflict) => conflict.columns(['workspace', 'callId']).doUpdateSet(terms))
        .execute();
      await audit(store, { actor, action: 'call.retention', subject: callId, detail: { consent, legal_hold: isHeld } });
    }
    return all;
  });

async function readCallTerms({ db, workspace }: Store, callId: string): Promise<CallTerms> {
  const row = await db
    .selectFrom('callTerms')
    .selectAll()
    .where((each) => each.and({ workspace, callId }))
    .executeTakeFirst();
  return { callId, consent: row?.consent ?? 'unknown', isHeld: row?.isHeld === 1 };
}

export async function listHeldCalls({ db, workspace }: Store): Promise<string[]> {
  const rows = await db
    .selectFrom('callTerms')
    .select('callId')
    .where((row) => row.and({ workspace, isHeld: 1 }))
    .orderBy('callId')
    .execute();
  return rows.map(({ callId }) => callId);
}

/** The calls that are older than their period, or whose consent was withdrawn. */
export async function planRetention(store: Store, at = new Date()): Promise<DeletionPlan> {
  const periods = await listKeepPeriods(store);
  const excepted = periods.flatMap(({ agent }) => agent ?? []);
  const withdrawn = store.db
    .selectFrom('callTerms')
    .select('callId')
    .where((row) => row.and({ workspace: store.workspace, consent: 'withdrawn' }));
  const due = selectDoomed(store).where((row) =>
    row.or([
      row('id', 'in', withdrawn),
      ...periods.flatMap(({ agent, days }) =>
        days === null
          ? []
          : row.and([
              row('happenedAt', '<', new Date(at.getTime() - days * DAY_MS).toISOString()),
              ...(agent === null ? excepted.map((other) => row('agent', '!=', other)) : [row('agent', '=', agent)]),
            ]),
      ),
    ]),
  );
  return toPlan(await due.execute());
}
