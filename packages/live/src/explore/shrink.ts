import { rounded } from '@hotato/base';
import { DEFAULT_ECHO_DB } from '@hotato/corpus';
import type { Conditions } from '../conditions.js';
import type { CallPlan } from './call-plan.js';
import { type Case, goesOnPast, judgeLike, planAlone, restsOnProof } from './confirm.js';
import type { Explorer } from './explorer.js';
import type { Try } from './judge.js';
import { findOwedStretch } from './probe.js';

const MILDER_STEPS = 2;

/** Each gives the line with one condition about half as bad. One that is only on or off has null. */
const MILDER: {
  readonly [Name in keyof Required<Conditions>]: ((level: Required<Conditions>[Name]) => Conditions[Name]) | null;
} = {
  snrDb: (db) => Math.min(100, db + 6),
  echo: (echo) => ({ ...echo, db: Math.max(-60, (echo.db ?? DEFAULT_ECHO_DB) - 6) }),
  gainDb: (db) => rounded(db / 2),
  packetLoss: (share) => rounded(share / 2),
  jitter: (seconds) => rounded(seconds / 2),
  humDb: (db) => Math.max(-60, db - 6),
  concealLoss: null,
  telephone: null,
};

const listNames = (conditions: Conditions): (keyof Conditions)[] =>
  (Object.keys(MILDER) as (keyof Conditions)[]).filter((name) => conditions[name] !== undefined);

/** Looks for the same failure on a milder line and after fewer turns. What it finds must fail twice to take its place. */
export async function shrink(explorer: Explorer, found: Case): Promise<Case> {
  let least = found.shown;
  const play = async (plan: CallPlan): Promise<Try | undefined> => {
    const played = await explorer.tryAlone(plan, 'shrink');
    const tried = played && judgeLike(found.shown, played);
    return tried?.outcome.status === 'fail' ? tried : undefined;
  };
  const stillFails = async (change: Partial<CallPlan>): Promise<boolean> => {
    const plan = { ...planAlone(least), ...change };
    // One call is kept for the repeat.
    const isFair = (!change.leadIn || (await hasLikeReply(explorer, least, change.leadIn))) && explorer.callsLeft > 1;
    const tried = isFair ? await play(plan) : undefined;
    least = tried ?? least;
    return tried !== undefined;
  };
  await softenLine(
    () => least.plan.conditions,
    (conditions) => stillFails({ conditions }),
  );
  await dropTurns(
    () => planAlone(least).leadIn,
    (leadIn) => stillFails({ leadIn }),
  );
  if (least === found.shown) return found;
  const again = await play(planAlone(least, 1));
  return again ? { shown: least, tries: 2, failed: 2 } : found;
}

type Attempt<Value> = (value: Value) => Promise<boolean>;

async function softenLine(current: () => Conditions, stillFails: Attempt<Conditions>): Promise<void> {
  if (listNames(current()).length === 0 || (await stillFails({}))) return;
  for (const name of listNames(current())) {
    const { [name]: _, ...without } = current();
    if (listNames(without).length > 0) await stillFails(without);
  }
  for (const name of listNames(current())) {
    const soften = MILDER[name] as ((level: unknown) => unknown) | null;
    for (let steps = 0; soften && steps < MILDER_STEPS; steps++)
      if (!(await stillFails({ ...current(), [name]: soften(current()[name]) }))) break;
  }
}

/** The last question stays, since it asks for the reply that fails. */
async function dropTurns(current: () => readonly number[], stillFails: Attempt<readonly number[]>): Promise<void> {
  if (current().length < 2 || (await stillFails(current().slice(-1)))) return;
  for (const turn of current().slice(0, -1))
    if (current().length > 2) await stillFails(current().filter((each) => each !== turn));
}

/** Fewer turns may bring another reply, whose own silence would pass for the failure: one with no tool, or a shorter one. */
async function hasLikeReply(explorer: Explorer, tried: Try, leadIn: readonly number[]): Promise<boolean> {
  const owed = findOwedStretch(tried.probe);
  const needsLength = tried.probe.expect === 'hold' && restsOnProof(tried);
  if (owed === undefined && !needsLength) return true;
  const reply = explorer.callsLeft > 2 ? await explorer.hearAfter(leadIn, 'shrink') : undefined;
  if (!reply) return false;
  return needsLength ? goesOnPast(reply, tried) : reply[owed ?? 0]?.tool !== undefined;
}
