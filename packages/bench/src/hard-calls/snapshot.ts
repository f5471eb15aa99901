import { loadCall, scoreCall } from '@hotato/api';
import { rounded } from '@hotato/base';
import { type Call, examineCall, type Label, requireRecording, type Span } from '@hotato/core';
import { buildHardCalls } from './build.js';
import { HARD_LINES } from './conditions.js';
import { SCENES } from './scenes.js';
import type { Voices } from './voices.js';
import { buildWholeCall } from './whole-call.js';

/** A generated call, and the label that it was built for. */
export interface Specimen {
  readonly name: string;
  readonly wav: Buffer;
  readonly label: Label;
}

/** Between them, these give each condition both labels and both conducts. */
const SEEDS = [0, 1, 2, 3];

export function buildSpecimens(voices: Voices): Specimen[] {
  return [
    ...HARD_LINES.flatMap((condition) =>
      buildHardCalls(condition, voices, SEEDS).map((call, seed) => ({ ...call, name: `${condition.name} #${seed}` })),
    ),
    ...SCENES.map((scene, seed) => ({ ...buildWholeCall(scene, voices, seed), name: scene.name })),
  ];
}

const listSpans = (spans: readonly Span[]): string =>
  spans.map(({ start, end }) => `${rounded(start)}-${rounded(end)}`).join(' ');

/** All that the detector finds in a call, as lines that a diff can show. */
export function describeSpecimen({ name, wav, label }: Specimen): string {
  const call = loadCall(wav);
  const { caller, agent } = requireRecording(call).speech;
  const { incidents, refusal } = examineCall(call);
  const found = incidents.map(({ kind, severity, span }) => `${severity} ${kind} ${listSpans([span])}`);
  return [
    name,
    `  caller: ${listSpans(caller.spans)}`,
    `  agent: ${listSpans(agent.spans)}`,
    `  ${label.expect}: ${describeVerdict(call, label)}`,
    `  incidents: ${[...found, ...(refusal ? ['not scorable'] : [])].join(', ') || 'none'}`,
  ].join('\n');
}

function describeVerdict(call: Call, label: Label): string {
  const score = scoreCall(call, label);
  if (score.status === 'not-scorable') return score.status;
  const { faults, secondsToYield, ending, responseGapSec } = score.moment;
  const stop = secondsToYield === null ? [] : [`${ending} after ${secondsToYield}`];
  const answer = responseGapSec === null ? [] : [`answered after ${responseGapSec}`];
  return [score.status, ...faults, ...stop, ...answer].join(', ');
}
