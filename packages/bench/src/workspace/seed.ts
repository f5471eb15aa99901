import { snakeCase } from '@hotato/base';
import { sha256 } from '@hotato/core';
import { type Finding, named } from '@hotato/findings';
import { addAgent, type CallRow, change, countCalls, recordRun, type Store } from '@hotato/workspace';
import { sql } from 'kysely';
import { pick, type Random, randomFrom } from '../hard-calls/sound.js';
import { addTemplates, TEMPLATES } from './templates.js';

export const CALLS = 100_000;
export const SEEDED_AGENTS = [
  'support',
  'support',
  'support',
  'sales',
  'sales',
  'billing',
  'bookings',
  'returns',
  'surveys',
];
const DAYS = 365;
const FIRST_DAY = Date.UTC(2025, 0, 1);
const DAY_MS = 86_400_000;
const ROWS_AT_ONCE = 1000;
/** For the connection that fills the file. The server's own has the usual ones. */
const BULK_SETTINGS = ['journal_mode = memory', 'synchronous = off', 'cache_size = -500000', 'temp_store = memory'];

type Copy = CallRow & { readonly template: string; readonly serial: number };

/** A year of six agents' calls, with a release each week. A tenth of the calls have had their moments reviewed. */
export async function seedWorkspace(outer: Store, folder: string): Promise<void> {
  const random = randomFrom(1);
  const templates = await addTemplates(outer, folder, random);
  const copies = Array.from({ length: CALLS }, (_, serial) =>
    makeCopy(templates[serial % TEMPLATES] as CallRow, serial, random),
  );
  if (outer.engine === 'sqlite')
    for (const setting of BULK_SETTINGS) await sql.raw(`pragma ${setting}`).execute(outer.db);
  await change(outer, async (store) => {
    for (const id of new Set(SEEDED_AGENTS)) await addAgent(store, { id }, 'bench');
    await insertCopies(store, copies);
    await countCalls(store, copies);
    await recordReleases(store, random);
  });
  // A server's autovacuum would have done this long before it held so many rows.
  if (outer.engine === 'postgres') await sql`vacuum analyze`.execute(outer.db);
}

function makeCopy(template: CallRow, serial: number, random: Random): Copy {
  const days = (DAYS * serial) / CALLS;
  const happenedAt = new Date(FIRST_DAY + days * DAY_MS).toISOString();
  const recordingId = sha256(`copy ${serial}`);
  const chance = random();
  return {
    ...template,
    ...{
      template: template.id,
      serial,
      id: `call-${recordingId.slice(0, 16)}`,
      recordingId,
      name: `recording-${serial}.wav`,
    },
    ...{ happenedAt, day: happenedAt.slice(0, 10), agent: pick(random, SEEDED_AGENTS) },
    // Each release shares two days with the one before.
    release: `v${1 + Math.floor((days + 2 * random()) / 7)}`,
    origin: chance < 0.9 ? 'real' : chance < 0.97 ? 'live-test' : 'mock',
  };
}

const VARIED = [
  'id',
  'recordingId',
  'agent',
  'release',
  'origin',
  'happenedAt',
  'day',
  'name',
  'audioHash',
  'template',
] as const;

/** The database does the copying, which is many times quicker than sending it every row. */
async function insertCopies({ db, workspace, engine }: Store, copies: readonly Copy[]): Promise<void> {
  await sql
    .raw(`create temporary table copies (${VARIED.map((key) => `"${snakeCase(key)}" text`)}, serial integer)`)
    .execute(db);
  for (let at = 0; at < copies.length; at += ROWS_AT_ONCE) {
    const rows = copies
      .slice(at, at + ROWS_AT_ONCE)
      .map((copy) => `('${VARIED.map((key) => copy[key]).join("','")}', ${copy.serial})`);
    await sql.raw(`insert into copies values ${rows}`).execute(db);
  }

  /** Every column that is not named is taken from the template. */
  async function copyRows(table: string, key: string, changes: Readonly<Record<string, string>>): Promise<void> {
    const { rows } = await sql<object>`select * from ${sql.table(table)} limit 1`.execute(db);
    const columns = Object.keys(rows[0] as object).map(snakeCase);
    const values = columns.map((column) => ({ workspace: `'${workspace}'`, ...changes })[column] ?? `t."${column}"`);
    await sql
      .raw(`insert into ${table} ("${columns.join('","')}") select ${values}
      from copies c cross join ${table} t where t.workspace = 'templates' and t.${key} = c.template`)
      .execute(db);
    // With no statistics, PostgreSQL would check each later row's foreign key by reading every call.
    if (engine === 'postgres') await sql`analyze copies, ${sql.table(table)}`.execute(db);
  }
  const fromCopy = (...keys: string[]) =>
    Object.fromEntries(keys.map(snakeCase).map((column) => [column, `c."${column}"`]));
  const ifReviewed = (value: string, otherwise = 'null'): string =>
    `case when c.serial % 101 < 10 then ${value} else ${otherwise} end`;
  await copyRows('calls', 'id', fromCopy(...VARIED));
  await copyRows('call_details', 'call_id', { call_id: 'c.id' });
  await copyRows('moments', 'call_id', {
    ...fromCopy('agent', 'release', 'origin', 'day'),
    id: `'m-' || substr(c.id, 6) || substr(t.id, 19)`,
    call_id: 'c.id',
    rank: 't.rank - (c.serial % 97) / 100.0',
    status: ifReviewed(`case c.serial % 3 when 0 then 'dismissed' else 'labelled' end`, `'open'`),
    decision: ifReviewed(`case c.serial % 3 when 0 then 'not_a_useful_event' else 'yield' end`),
    reviewer: ifReviewed(`'reviewer-' || c.serial % 4`),
    decided_at: ifReviewed('c.happened_at'),
    version: ifReviewed('1', '0'),
  });
  const decided = sql`from moments where workspace = ${workspace} and decision is not null`;
  await sql`insert into reviews (workspace, moment_id, at, reviewer, action, decision, is_undone)
    select workspace, id, decided_at, reviewer, 'label', decision, 0 ${decided}`.execute(db);
  await sql`insert into audit_log (workspace, at, actor, action, subject, detail)
    select ${workspace}, happened_at, 'bench', 'call.ingest', id, '{}' from copies
    union all select workspace, decided_at, reviewer, 'moment.label', id, '{}' ${decided} order by 2`.execute(db);
}

export const RELEASES = Math.ceil(DAYS / 7);
const CHECKS = 40;
/** Of the two latest releases of the busiest agent, which the first page compares. */
const MANY_CHECKS = 2000;

async function recordReleases(store: Store, random: Random): Promise<void> {
  for (let week = 1; week <= RELEASES; week++)
    for (const name of [...new Set(SEEDED_AGENTS)].reverse()) {
      const count = name === SEEDED_AGENTS[0] && week >= RELEASES - 1 ? MANY_CHECKS : CHECKS;
      const findings = Array.from({ length: count }, (_, index) => judgeYield(`interruption-${index}`, 0.2 + random()));
      await recordRun(store, { findings, agent: { name, release: `v${week}` } }, { name: 'contracts', actor: 'bench' });
    }
}

function judgeYield(id: string, value: number): Finding {
  const hasPassed = value <= 1;
  return named(
    { source: 'fixture', name: `fixture:${id}`, id, title: id },
    {
      status: hasPassed ? 'pass' : 'fail',
      terms: { label: { expect: 'yield', within: 1, maxTalkOver: null }, passRate: 1, takes: 1 },
      evidence: { kind: 'live' },
      reasons: [{ code: hasPassed ? 'passed' : 'slow-yield', text: `The agent stopped after ${value.toFixed(2)} s.` }],
      faults: hasPassed ? [] : ['timing'],
      measurements: [{ name: 'time_to_yield', value, bound: 1 }],
    },
  );
}
