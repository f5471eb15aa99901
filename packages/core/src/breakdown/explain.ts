import { clipped, oneLine, seconds } from '@hotato/base';
import { type Advice, adviseOn, type Problem } from '../advice/advice.js';
import type { Call } from '../call/call.js';
import type { Incident } from '../incidents/incident.js';
import type { JudgedMoment } from '../turns/verdict.js';
import { type Breakdown, breakDown, STAGES } from './breakdown.js';
import type { Stage } from './work.js';

export const STAGE_NAMES: Readonly<Record<Stage, string>> = {
  endOfTurn: 'end of turn',
  recognition: 'recognition',
  model: 'model',
  tools: 'tools',
  synthesis: 'synthesis',
};

const STAGE_PROBLEMS: Readonly<Record<Stage, Problem>> = {
  endOfTurn: 'slow-response',
  recognition: 'slow-recognition',
  model: 'slow-model',
  tools: 'slow-tool',
  synthesis: 'slow-synthesis',
};

const MAX_NAMED_TOOLS = 3;
const MAX_NAME_CHARS = 60;
const OFF_THE_CLOCK =
  "The trace cannot show where that time went, since its times could not be matched to the recording's.";

/** `text`, and then where the time went, if anything is known of that. */
export function withBreakdown(text: string, breakdown: Breakdown | null | undefined): string {
  if (breakdown === undefined) return text;
  return `${text} ${breakdown ? describeBreakdown(breakdown) : OFF_THE_CLOCK}`;
}

function describeBreakdown({ totalSec, stages, otherSec, cause, tools }: Breakdown): string {
  const names = tools.slice(0, MAX_NAMED_TOOLS).map((name) => clipped(oneLine(name), MAX_NAME_CHARS));
  const ran = names.length > 0 ? ` (${names.join(', ')}${tools.length > names.length ? ' and more' : ''})` : '';
  const parts = STAGES.filter((stage) => stages[stage] > 0)
    .sort((one, other) => stages[other] - stages[one])
    .map((stage) => `${STAGE_NAMES[stage]} ${seconds(stages[stage])}${stage === 'tools' ? ran : ''}`);
  const wait = `the ${seconds(totalSec)} wait`;
  if (parts.length === 0) return `The trace shows no work in ${wait}.`;
  if (!cause) return `The trace explains only ${seconds(totalSec - otherSec)} of ${wait}: ${parts.join(', ')}.`;
  const rest = otherSec > 0 ? [`the rest ${seconds(otherSec)}`] : [];
  return `The trace shows where ${wait} went: ${[...parts, ...rest].join(', ')}.`;
}

export function adviseOnWait({ stack }: Call, breakdown: Breakdown | null | undefined): Advice {
  if (!breakdown) return adviseOn('slow-response', stack);
  return adviseOn(breakdown.cause ? STAGE_PROBLEMS[breakdown.cause] : 'unexplained-wait', stack);
}

/** Adds to a slow answer where its time went. It changes no verdict and no time. */
export function explainMoment(call: Call, moment: JudgedMoment): JudgedMoment {
  const slow = moment.faults.indexOf('slow-response');
  const breakdown =
    slow < 0 ? undefined : breakDown(call, { start: moment.callerTurnEndSec, end: moment.windowEndSec });
  if (breakdown === undefined) return moment;
  const reasons = moment.reasons.map((reason, index) => (index === slow ? withBreakdown(reason, breakdown) : reason));
  return { ...moment, reasons, breakdown };
}

/** Adds to a silence where its time went. One that is not a late answer is left as it is, unless the trace shows its cause. */
export function explainIncident(call: Call, incident: Incident): Incident {
  const { kind, span, detail, advice } = incident;
  if (kind !== 'dead-air' && kind !== 'latency-spike') return incident;
  const breakdown = breakDown(call, span);
  if (breakdown === undefined || (advice?.problem !== 'slow-response' && !breakdown?.cause)) return incident;
  return { ...incident, detail: withBreakdown(detail, breakdown), advice: adviseOnWait(call, breakdown), breakdown };
}
