import { counted, oneLine, paragraphs, section } from '@hotato/base';
import { nameGrade, TIER_LABEL } from '@hotato/report';
import { describeChange, renderPlan, renderTrial } from '@hotato/report/ladder';
import { formatTime } from '../days.js';
import { fromJson } from '../store/index.js';
import { type Experiment, gradeTrial, type StoredTrial } from './experiment.js';
import type { Proposed } from './propose.js';
import type { Tried } from './run.js';

export function renderExperiment({ id, battery, batteryHash, minFailures, policy, trials }: Experiment): string {
  const rules = `at least ${counted(minFailures, 'earlier failure')}${policy ? `, and the policy of ${fromJson(policy).source}` : ''}`;
  return paragraphs(
    oneLine(
      `The experiment "${id}" has frozen ${counted(fromJson(battery).checks.length, 'check')}, with the hash ${batteryHash.slice(0, 12)}. It asks for ${rules}.`,
    ),
    section('Trials:', trials.flatMap(describeTrial).map(oneLine)),
  );
}

function describeTrial(trial: StoredTrial): string[] {
  const { number, verdict, ranAt, ranBy, conclusion, approvedBy } = trial;
  const grade = gradeTrial(trial);
  return [
    `${number}. ${verdict.toUpperCase()}, run by ${ranBy} at ${formatTime(ranAt)}${approvedBy === null ? '' : `, and approved by ${approvedBy}`}`,
    `   ${conclusion}`,
    ...(grade ? [`   ${TIER_LABEL} ${nameGrade(grade)}.`] : []),
  ];
}

export function renderTried({ trial, sides }: Tried, { id, trials }: Experiment): string {
  const { number, scoredAgain, takenAsSaved } = trials.at(-1) as StoredTrial;
  const others = trials.filter(({ verdict }) => verdict === 'regressed' || verdict === 'inconclusive').length;
  return paragraphs(
    renderTrial(trial, { name: id, sides }),
    [
      `It is kept as trial ${number}.`,
      trial.change &&
        `The battery is unchanged, and ${counted(scoredAgain, 'verdict')} came from scoring the audio again.`,
      takenAsSaved > 0 && `${counted(takenAsSaved, 'verdict')} could only be taken as saved.`,
      trial.verdict === 'improved' && others > 0 && `${counted(others, 'earlier trial')} showed no improvement.`,
    ]
      .filter(Boolean)
      .join(' '),
  );
}

export function renderProposed({ plan, proposals }: Proposed): string {
  if (proposals.length === 0) return renderPlan(plan);
  const lines = proposals.flatMap(({ changes, reason }, at) => [
    `${at + 1}. ${changes.map((change) => describeChange({ ...change, from: null })).join(', ')}`,
    `   ${oneLine(reason)}`,
  ]);
  return paragraphs(
    oneLine(plan.hypothesis ?? ''),
    section('Try one at a time:', lines),
    section('Risk:', (plan.risks ?? []).map(oneLine)),
    'Nothing was changed.',
  );
}
