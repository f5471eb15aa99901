import { dirname, join } from 'node:path';
import { callTime, indent, oneLine, paragraphs, section, shellPath, shellWord } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import type { Diagnosis, LoopState } from '@hotato/ladder';
import type { LoopJson, LoopMomentJson, PlanFile } from '@hotato/schema';
import { HEADER } from '../json/document.js';
import { countChecks } from './diagnosis-text.js';
import { renderPlan } from './plan.js';

/** What one turn of `hotato loop` did. */
export interface Loop {
  readonly state: LoopState;
  readonly statePath: string;
  readonly isDefaultState: boolean;
  readonly didScan: boolean;
  /** These two are set once something is labelled. */
  readonly diagnosis?: Diagnosis;
  readonly plan?: PlanFile;
  /** What the folder of labelled calls holds. */
  readonly keeps: 'contracts' | 'fixtures';
  /** Whether a config says how to call the agent. */
  readonly canReplay: boolean;
}

type Step = LoopJson['next'][number];

const MEANINGS = {
  yield: 'If it should have stopped',
  hold: 'If it should have talked on',
  respond: 'If it should have answered',
};

const nameFolder = ({ state }: Loop): string => shellPath(state.fixtures ?? 'contracts');

function listLabellings({ id, labels }: LoopMomentJson, loop: Loop): Step[] {
  const verb = loop.keeps === 'contracts' ? 'pin' : 'fixture promote';
  return labels.map((expect) => ({
    purpose: MEANINGS[expect],
    command: hotatoCommand(`${verb} ${shellWord(id)} --expect ${expect} --out ${nameFolder(loop)}`),
  }));
}

function listSteps(loop: Loop): Step[] {
  const { state, statePath, isDefaultState, plan, keeps, canReplay } = loop;
  const again = hotatoCommand(
    `loop --fixtures ${nameFolder(loop)}${isDefaultState ? '' : ` --state ${shellWord(statePath)}`}`,
  );
  if (!plan)
    return state.moments.length > 0
      ? [{ purpose: 'Once you have labelled some', command: again }]
      : [{ purpose: 'Once there are new calls', command: `${again} --rediscover` }];
  if (plan.decision === 'no_change') return [];
  const why = {
    purpose: 'See the evidence',
    command: hotatoCommand(`explain ${nameFolder(loop)}${state.stack === 'generic' ? '' : ` --stack ${state.stack}`}`),
  };
  if (plan.decision === 'insufficient_coverage')
    return [why, { purpose: 'Once you have added that check', command: again }];
  if (!canReplay || keeps !== 'contracts') return [why];
  const place = (name: string): string => shellWord(join(dirname(statePath), `loop-${name}`));
  const results = (side: string): string => place(`${side}.json`);
  const replay = (side: string): Step => ({
    purpose: `Call the agent ${side} the change`,
    command: hotatoCommand(
      `contract verify ${nameFolder(loop)} --live --recordings ${place(side)} --results ${results(side)}`,
    ),
  });
  const compare = {
    purpose: 'Compare them',
    command: hotatoCommand(`verify --before ${results('before')} --after ${results('after')}`),
  };
  return [why, replay('before'), replay('after'), compare];
}

/** Once there is a plan, only a new scan's are news. */
const selectMoments = ({ state, plan, didScan }: Loop): LoopState['moments'] => (plan && !didScan ? [] : state.moments);

const spellStep = ({ purpose, command }: Step): string => `${purpose}: ${command}`;

export function renderLoop(loop: Loop): string {
  const { state, diagnosis, plan } = loop;
  const moments = selectMoments(loop).map((moment) => {
    const title = oneLine(`${moment.source}: ${moment.kind} at ${callTime(moment.t_sec)}`);
    return `${title}\n${indent(listLabellings(moment, loop).map(spellStep).join('\n'))}`;
  });
  return paragraphs(
    ...moments,
    moments.length > 0 && `Listen before you label: ${oneLine(state.scan ?? '')}`,
    !plan && moments.length === 0 && oneLine(`${state.folder} has no moment to label.`),
    diagnosis && oneLine(`${state.fixtures}: ${countChecks(diagnosis)}.`),
    plan && renderPlan(plan),
    plan &&
      `Saved ${oneLine(state.plan ?? '')}. The command "plan" can read your agent too, and "fix trial" judges a change.`,
    section('Next:', listSteps(loop).map(spellStep)),
    `hotato loop: ${state.stage.replace('_', ' ')}`,
  );
}

export const toLoopJson = (loop: Loop): LoopJson => ({
  ...HEADER,
  kind: 'loop',
  ...loop.state,
  state_path: loop.statePath,
  scanned: loop.didScan,
  decision: loop.plan?.decision ?? null,
  next: [...selectMoments(loop).flatMap((moment) => listLabellings(moment, loop)), ...listSteps(loop)],
  exit_code: 0,
});
