import { oneLine } from '@hotato/base';
import type { Channels } from '@hotato/core';
import { findResult, gradeAll, type Tier } from '@hotato/findings';
import { type ChangeTrial, refuseTrial, runTrial } from '@hotato/ladder';
import { type RunSide, readSide } from '@hotato/run';
import { requireAgent } from '../ingest/index.js';
import { audit, change, fromJson, now, type Store, toJson } from '../store/index.js';
import { findChangedFile, findStrayCheck } from './battery.js';
import { type Experiment, readExperiment } from './experiment.js';

interface TrialInput extends Channels {
  readonly before: string;
  readonly after: string;
  /** Labels for the recordings of both sides. */
  readonly scenarios?: string;
  /** Where the battery is now, if it has moved. */
  readonly battery?: string;
  readonly minEvidence?: Tier;
  readonly actor: string;
}

export interface Tried {
  readonly trial: ChangeTrial;
  /** Undefined if it was refused before they were read. */
  readonly sides?: readonly [RunSide, RunSide];
}

/** Puts a change on trial under the experiment's frozen terms, and keeps the verdict whatever it is. */
export async function runExperiment(
  outer: Store,
  id: string,
  input: TrialInput,
): Promise<Tried & { readonly experiment: Experiment }> {
  const tried = await tryChange(outer, await readExperiment(outer, id), input);
  const { verdict, conclusion, refusal, change: judged } = tried.trial;
  const findings = judged?.verified.pairs.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()) ?? [];
  const scoredAgain = findings.filter((finding) => findResult(finding)?.audio).length;
  return change(outer, async (store) => {
    const number = (await readExperiment(store, id)).trials.length + 1;
    await store.db
      .insertInto('trials')
      .values({
        ...{ workspace: store.workspace, experimentId: id, number, verdict, scoredAgain },
        ranAt: now(),
        ranBy: input.actor,
        conclusion: oneLine(conclusion),
        refusalKind: refusal?.kind ?? null,
        takenAsSaved: findings.length - scoredAgain,
        evidenceVector: toJson(gradeAll(tried.trial.findings).vector),
      })
      .execute();
    await audit(store, {
      actor: input.actor,
      action: 'experiment.run',
      subject: id,
      detail: { trial: number, verdict },
    });
    return { ...tried, experiment: await readExperiment(store, id) };
  });
}

const refuseChanged = (reason: string): ChangeTrial =>
  refuseTrial({ kind: 'changed_battery', reason, nextStep: 'Restore it, or create another experiment.' });

async function tryChange(store: Store, experiment: Experiment, input: TrialInput): Promise<Tried> {
  const { agent, minFailures, policy, batteryPath } = experiment;
  const { before, after, scenarios, callerChannel, agentChannel } = input;
  const battery = fromJson(experiment.battery);
  const changed = findChangedFile(battery, input.battery ?? batteryPath);
  if (changed) return { trial: refuseChanged(changed) };

  const stack = agent === null ? 'generic' : (await requireAgent(store, agent)).stack;
  const scoring = { stack, callerChannel, agentChannel };
  const reading = { ...scoring, scenarios, keepsAudio: true };
  const sides = [await readSide(before, reading), await readSide(after, reading, { mustBeFresh: true })] as const;
  const trial = runTrial({
    ...{ ...scoring, minFailures, minEvidence: input.minEvidence },
    before: sides[0],
    after: sides[1],
    labels: new Map(battery.checks.map(({ id, label }) => [id, label])),
    policy: policy === null ? undefined : fromJson(policy),
  });
  const stray = findStrayCheck(battery, trial.change?.verified.pairs ?? []);
  return { trial: stray ? refuseChanged(stray) : trial, sides };
}
