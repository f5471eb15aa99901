import type { Vector } from '@hotato/findings';
import type { BatteryCheck } from '@hotato/findings/compare';
import type { ChangeTrial, Policy } from '@hotato/ladder';
import { type Json, required, type Schema, type Timestamp } from './columns.js';

/** A battery as it was when its experiment began. */
export interface FrozenBattery {
  /** The SHA-256 of each file, by its path in the battery. */
  readonly files: Readonly<Record<string, string>>;
  readonly checks: readonly BatteryCheck[];
}

export interface ExperimentTables {
  experiments: {
    workspace: string;
    id: string;
    agent: string | null;
    createdAt: Timestamp;
    createdBy: string;
    /** An absolute path, on the machine that made it. */
    batteryPath: string;
    batteryHash: string;
    battery: Json<FrozenBattery>;
    minFailures: number;
    policy: Json<Policy> | null;
  };
  /** Each time that an experiment was run. None is ever replaced. */
  trials: {
    workspace: string;
    experimentId: string;
    /** From 1. */
    number: number;
    ranAt: Timestamp;
    ranBy: string;
    verdict: ChangeTrial['verdict'];
    conclusion: string;
    refusalKind: string | null;
    /** Over both sides: the verdicts that were made again from audio, and the others. */
    scoredAgain: number;
    takenAsSaved: number;
    evidenceVector: Json<Vector> | null;
    approvedAt: Timestamp | null;
    approvedBy: string | null;
  };
}

export async function createExperimentTables({ text, table }: Schema): Promise<void> {
  await table('experiments')
    .addColumn('id', text, required)
    .addColumn('agent', text)
    .addColumn('createdAt', text, required)
    .addColumn('createdBy', text, required)
    .addColumn('batteryPath', text, required)
    .addColumn('batteryHash', text, required)
    .addColumn('battery', text, required)
    .addColumn('minFailures', 'integer', required)
    .addColumn('policy', text)
    .addPrimaryKeyConstraint('experimentsKey', ['workspace', 'id'])
    .execute();
  await table('trials')
    .addColumn('experimentId', text, required)
    .addColumn('number', 'integer', required)
    .addColumn('ranAt', text, required)
    .addColumn('ranBy', text, required)
    .addColumn('verdict', text, required)
    .addColumn('conclusion', text, required)
    .addColumn('refusalKind', text)
    .addColumn('scoredAgain', 'integer', required)
    .addColumn('takenAsSaved', 'integer', required)
    .addColumn('approvedAt', text)
    .addColumn('approvedBy', text)
    .addPrimaryKeyConstraint('trialsKey', ['workspace', 'experimentId', 'number'])
    .addForeignKeyConstraint('trialsExperiment', ['workspace', 'experimentId'], 'experiments', ['workspace', 'id'])
    .execute();
}
