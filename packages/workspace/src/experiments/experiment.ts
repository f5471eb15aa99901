import { resolve } from 'node:path';
import { HotatoError, quoteCommand, suggest } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { sha256 } from '@hotato/core';
import { type Grade, toGrade } from '@hotato/findings';
import { DEFAULT_MIN_FAILURES, readPolicy } from '@hotato/ladder';
import type { Selectable } from 'kysely';
import { requireAgent } from '../ingest/index.js';
import {
  audit,
  change,
  checkName,
  checkStoreId,
  fromJson,
  now,
  type Store,
  type Tables,
  toJson,
} from '../store/index.js';
import { freezeBattery } from './battery.js';

export type StoredTrial = Selectable<Tables['trials']>;

/** Undefined for one that was kept before trials had tiers. */
export const gradeTrial = ({ evidenceVector }: StoredTrial): Grade | undefined =>
  evidenceVector === null ? undefined : toGrade(fromJson(evidenceVector));

export interface Experiment extends Selectable<Tables['experiments']> {
  /** Oldest first. */
  readonly trials: readonly StoredTrial[];
}

interface NewExperiment {
  /** The path of the checks that both sides must have. */
  readonly battery: string;
  readonly agent?: string;
  readonly minFailures?: number;
  /** The path of a policy. */
  readonly policy?: string;
  readonly actor: string;
}

/** Fixes what a change will be judged by, before its results are known. */
export async function createExperiment(outer: Store, id: string, wanted: NewExperiment): Promise<Experiment> {
  const { agent = null, minFailures = DEFAULT_MIN_FAILURES, actor } = wanted;
  checkStoreId('an experiment', id);
  if (agent !== null) await requireAgent(outer, agent);
  const policy = wanted.policy === undefined ? null : toJson(readPolicy(wanted.policy));
  const battery = await freezeBattery(wanted.battery);
  const batteryHash = sha256(JSON.stringify(battery.files));
  return change(outer, async (store) => {
    const added = await store.db
      .insertInto('experiments')
      .values({
        ...{ workspace: store.workspace, id, agent, minFailures, policy, batteryHash },
        createdAt: now(),
        createdBy: actor,
        batteryPath: resolve(wanted.battery),
        battery: toJson(battery),
      })
      .onConflict((conflict) => conflict.doNothing())
      .returningAll()
      .executeTakeFirst();
    if (!added)
      throw new HotatoError(
        'file_exists',
        `The experiment "${id}" exists, and its battery is frozen. Choose another id.`,
      );
    await audit(store, { actor, action: 'experiment.create', subject: id, detail: { battery_hash: batteryHash } });
    return { ...added, trials: [] };
  });
}

export async function readExperiment({ db, workspace, flags }: Store, id: string): Promise<Experiment> {
  const experiments = db.selectFrom('experiments').where('workspace', '=', workspace);
  const found = await experiments.selectAll().where('id', '=', checkStoreId('an experiment', id)).executeTakeFirst();
  if (!found) {
    const known = (await experiments.select('id').orderBy('id').execute()).map((each) => each.id);
    const next =
      known.length > 0
        ? suggest(id, known)
        : `To start it, run: ${hotatoCommand(`fleet experiment create ${id} --battery contracts${flags}`)}`;
    throw new HotatoError('file_not_found', `The workspace "${workspace}" has no experiment "${id}". ${next}`);
  }
  const trials = await db
    .selectFrom('trials')
    .selectAll()
    .where((row) => row.and({ workspace, experimentId: id }))
    .orderBy('number')
    .execute();
  return { ...found, trials };
}

/** Notes who accepts the latest trial. It changes no agent. */
export const approveExperiment = (outer: Store, id: string, given: string): Promise<Experiment> =>
  change(outer, async (store) => {
    const approver = checkName('an approver', given);
    const latest = (await readExperiment(store, id)).trials.at(-1);
    if (latest?.verdict !== 'improved')
      throw new HotatoError(
        'usage_error',
        `Only an improvement can be approved, and ${latest ? `the verdict of the latest trial of "${id}" is "${latest.verdict}"` : `"${id}" has not been run`}. Run it with ${quoteCommand(`fleet experiment run ${id} --before BEFORE --after AFTER${store.flags}`)}.`,
      );
    const { number, approvedBy } = latest;
    if (approvedBy !== null)
      throw new HotatoError('usage_error', `${approvedBy} has approved trial ${number} of "${id}" already.`);
    await store.db
      .updateTable('trials')
      .set({ approvedBy: approver, approvedAt: now() })
      .where((row) => row.and({ workspace: store.workspace, experimentId: id, number }))
      .execute();
    await audit(store, { actor: approver, action: 'experiment.approve', subject: id, detail: { trial: number } });
    return readExperiment(store, id);
  });
