import { randomUUID } from 'node:crypto';
import { clipped, oneLine, tally } from '@hotato/base';
import { asProof, broken, describeReason, type Finding, mergeFindings, type Report } from '@hotato/findings';
import { audit, change, checkName, findLocalUser, now, type Store, toBit, toJson } from '../store/index.js';
import { inBatches } from '../store/store.js';
import { identifyCalls } from './check-calls.js';
import { claimFiles } from './reused-files.js';
import { countAgain, mergeRun } from './roll-up.js';
import { isBreak, isStandIn, toCheckId, toStoredCheck } from './stored-check.js';

/** The agent of a run that names none. */
export const UNNAMED_AGENT = 'default';

/** A report that says which release it is of. */
export type ReleaseReport = Report & Required<Pick<Report, 'agent'>>;

export interface RunSetting {
  /** The suite, command or file. */
  readonly name: string;
  /** Whether all of it must pass, even what failed in the release before. */
  readonly isRequired?: boolean;
  /** A fingerprint of its command line. A run that did not finish is replaced by a later one with the same. */
  readonly command?: string;
  readonly actor?: string;
}

export interface RecordedRun {
  readonly runId: number;
  readonly agent: string;
  readonly release: string;
  readonly checks: number;
  /** How many of its passes do not count, since another run of the release did worse. */
  readonly overruled: number;
  /** Why it is not complete. */
  readonly breaks: readonly string[];
}

const NO_CHECKS = { pass: 0, fail: 0, inconclusive: 0 };

/** Notes that a run has begun, and gives its number. Until `recordRun` gets a report with the same id, its release cannot be ready. */
export async function startRun(
  store: Store,
  report: Omit<ReleaseReport, 'findings'>,
  setting: RunSetting,
): Promise<number> {
  return (await change(store, (inside) => findOrAddRun(inside, report, setting))).runId;
}

/** Adds a run to its release, which keeps the worst result of each check. */
export function recordRun(outer: Store, report: ReleaseReport, setting: RunSetting): Promise<RecordedRun> {
  const callIds = identifyCalls(report.findings);
  return change(outer, async (store) => {
    const { db, workspace } = store;
    const run = await findOrAddRun(store, report, setting);
    const { runId, releaseId, agent, release } = run;
    const errors = [...(report.errors ?? []), ...(await claimFiles(store, run, report.findings))];
    const findings = listFindings({ ...report, errors }, setting.name);
    const breaks = findings.filter(isBreak).map(({ reasons }) => reasons.map(describeReason).join(' '));
    const checks = findings.map((each) => ({
      checkId: toCheckId(each),
      status: each.status,
      document: toStoredCheck(each),
      callIds: toJson(callIds.get(each.key) ?? []),
    }));
    for (const batch of inBatches(checks))
      await db
        .insertInto('runChecks')
        .values(batch.map((check) => ({ workspace, runId, ...check })))
        .execute();
    const { counts } = tally(findings);
    await db
      .updateTable('runs')
      .set({
        ...describeRun(setting),
        ...counts,
        standIns: findings.filter(isStandIn).length,
        state: breaks.length > 0 ? 'broken' : 'finished',
      })
      .where((row) => row.and({ workspace, id: runId }))
      .execute();
    if (setting.command !== undefined && run.discardedBy === null)
      await db
        .updateTable('runs')
        .set({ state: 'replaced' })
        .where((row) => row.and({ workspace, releaseId, command: setting.command, state: 'unfinished' }))
        .where('id', '<', runId)
        .execute();
    // It may have been discarded while it was still going.
    const overruled = run.discardedBy !== null ? 0 : await mergeRun(store, releaseId, runId, findings);
    await countAgain(store, releaseId);
    const { actor = findLocalUser() } = setting;
    await audit(store, { actor, action: 'release.record', subject: release, detail: { agent, run: runId, ...counts } });
    return { runId, agent, release, checks: checks.length - breaks.length, overruled, breaks };
  });
}

/** A pass that proves nothing is kept as no verdict, and so are errors and a run that checked nothing. */
function listFindings({ findings, errors = [] }: Report, name: string): Finding[] {
  const breaks = errors.length > 0 ? [broken(name, errors.join(' '))] : [];
  const all = mergeFindings([...findings.map(asProof), ...breaks]);
  return all.length > 0 ? all : [broken(name, 'This run checked nothing.')];
}

const describeRun = ({ name, isRequired = false, command }: RunSetting) => ({
  name: oneLine(clipped(name)),
  isRequired: toBit(isRequired),
  command: command ?? null,
});

async function findOrAddRun(store: Store, report: Omit<ReleaseReport, 'findings'>, setting: RunSetting) {
  const { db, workspace } = store;
  const { id: reportId = randomUUID(), startedAt = now() } = report;
  const agent = checkName('an agent', report.agent.name ?? UNNAMED_AGENT);
  const release = checkName('a release', report.agent.release);
  const { id: releaseId } =
    (await db
      .selectFrom('releases')
      .select('id')
      .where((row) => row.and({ workspace, agent, name: release }))
      .executeTakeFirst()) ??
    (await db
      .insertInto('releases')
      .values({ workspace, agent, name: release, createdAt: startedAt, runs: 0, brokenRuns: 0, ...NO_CHECKS })
      .returning('id')
      .executeTakeFirstOrThrow());
  const known = await db
    .selectFrom('runs')
    .select(['id as runId', 'discardedBy'])
    .where((row) => row.and({ workspace, releaseId, reportId }))
    .executeTakeFirst();
  if (known) return { ...known, releaseId, agent, release };

  const added = await db
    .insertInto('runs')
    .values({
      workspace,
      releaseId,
      reportId,
      startedAt,
      state: 'unfinished',
      standIns: 0,
      ...describeRun(setting),
      ...NO_CHECKS,
    })
    .returning(['id as runId', 'discardedBy'])
    .executeTakeFirstOrThrow();
  await countAgain(store, releaseId);
  return { ...added, releaseId, agent, release };
}
