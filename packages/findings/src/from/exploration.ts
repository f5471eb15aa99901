import { counted, isRecord, joinWithAnd, seconds } from '@hotato/base';
import { buildResult, EXPLORATION, nameTurn, scoreCall } from '@hotato/core';
import type { Conditions, Exploration, ExploredCell, ExploreFailure, Position, ProbeSound } from '@hotato/live';
import type { Reason, Unnamed } from '../finding.js';
import { fromResult, toReason } from './timing.js';

const SOUND_NAMES: Readonly<Record<ProbeSound, string>> = {
  interruption: 'an interruption',
  backchannel: 'a backchannel',
  noise: 'a noise',
  command: 'a one-word command',
  pause: 'a pause',
};

const POSITION_NAMES: Readonly<Record<Position, string>> = {
  start: 'at the start of',
  tool: "during a tool's silence in",
  'after-tool': "just after a tool's silence in",
  middle: 'in the middle of',
  late: 'late in',
  end: 'at the end of',
  answer: "in the caller's answer to",
};

export const isExploration = (value: unknown): value is Exploration => isRecord(value) && EXPLORATION in value;

const nameTurns = (turns: readonly number[]): string =>
  `${turns.length === 1 ? 'turn' : 'turns'} ${joinWithAnd(turns)}`;

/** Such as "a noise late in the agent's turn 4". */
export const namePlace = ({ sound, position, turn }: Pick<ExploredCell, 'sound' | 'position' | 'turn'>): string =>
  `${SOUND_NAMES[sound]} ${POSITION_NAMES[position]} ${nameTurn(turn)}`;

/** Such as "a clean line". */
function nameLine(conditions: Conditions): string {
  const { snrDb, echo, gainDb, packetLoss, concealLoss, humDb, telephone, jitter } = conditions;
  const parts = [
    snrDb !== undefined && `hiss ${snrDb} dB below speech`,
    echo !== undefined && `echo${echo.db === undefined ? '' : ` at ${echo.db} dB`}`,
    gainDb !== undefined && `a gain of ${gainDb} dB`,
    packetLoss !== undefined && `a ${concealLoss ? 'concealed ' : ''}packet loss of ${packetLoss}`,
    humDb !== undefined && `hum at ${humDb} dB`,
    telephone === true && "a telephone's narrow band",
    jitter !== undefined && `${seconds(jitter)} of jitter`,
  ].filter((part) => part !== false);
  return parts.length === 0 ? 'a clean line' : `a line with ${joinWithAnd(parts)}`;
}

/** Where it happens, what happens, how surely, and where else. */
export function describeFailure(failure: ExploreFailure): string {
  const { turn, position, after, leadIn, conditions, reason, tries, failed, cells } = failure;
  const point = position === 'tool' || position === 'answer' ? '' : `, ${seconds(after)} into its speech`;
  const shortened = leadIn.length < turn ? `, with only ${nameTurns(leadIn)} of the script` : '';
  const turns = [...new Set(cells.map((cell) => cell.turn))];
  return [
    `The agent mishandles ${namePlace(failure)}${point}.`,
    reason,
    `It failed in ${failed} of ${counted(tries, 'call')} on ${nameLine(conditions)}${shortened}.`,
    cells.length > 1 && `In all, ${cells.length} cells failed in this way, in ${nameTurns(turns)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** What has a verdict, and what has none. */
export function describeCoverage({ calls, turns, coverage, terms }: Exploration): string {
  const cells = turns.flatMap((turn) => turn.cells);
  const judged = cells.filter(({ status }) => status === 'pass' || status === 'fail');
  const covered = turns.filter(({ isCovered }) => isCovered).length;
  const sounds = terms.sounds.filter((sound) => judged.some((cell) => cell.sound === sound));
  const untried = cells.filter(({ status }) => status === 'untried').length;
  const open = cells.filter(({ status }) => status === 'inconclusive');
  const tried = sounds.length > 0 ? `, with ${joinWithAnd(sounds.map((sound) => SOUND_NAMES[sound]))}` : '';
  return [
    `${counted(calls, 'call')} covered ${covered} of ${counted(turns.length, 'turn')} and ${coverage.covered} of ${counted(coverage.cells, 'cell')}${tried}, on ${nameLine(terms.conditions)} (seed ${terms.seed}).`,
    untried > 0 && `The calls ran out with ${counted(untried, 'cell')} untried.`,
    open[0] &&
      `${counted(open.length, 'cell')} had no verdict, ${open.length > 1 ? 'such as' : 'which is'} ${namePlace(open[0])}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

const toUnconfirmed = (failure: ExploreFailure): Reason => ({
  code: 'not-scorable',
  text: `A failure was seen only once. ${describeFailure(failure)}`,
  nextStep: 'Listen to that call, and allow more calls to see whether it comes again.',
});

export const judgeFailure = ({ call, label }: ExploreFailure): Unnamed =>
  fromResult(buildResult({ id: call.name, title: call.name }, call, scoreCall(call, label), false));

/** One finding for the whole search. Its measurements, advice and sketch are those of its first failure. */
export function fromExploration(exploration: Exploration): Unnamed {
  const { status, failures, unconfirmed, gaps, terms } = exploration;
  const first = failures[0] ?? unconfirmed[0];
  const shown = first && judgeFailure(first);
  return {
    status,
    terms: {
      label: { expect: 'yield', within: terms.within, maxTalkOver: null },
      ...{ takes: terms.calls, scenario: terms.fingerprint, guards: terms.sounds },
    },
    evidence: { kind: 'live' },
    reasons: [
      ...failures.map((failure) => ({ code: failure.fault, text: describeFailure(failure) })),
      ...unconfirmed.map(toUnconfirmed),
      ...gaps.map((gap) => toReason(gap)),
      { code: status === 'pass' ? 'passed' : 'coverage', text: describeCoverage(exploration) },
    ],
    faults: [...new Set(failures.flatMap(({ cells }) => cells.map(({ turn, sound }) => `${sound} in turn ${turn}`)))],
    measurements: shown?.measurements ?? [],
    advice: shown?.advice,
    sketch: shown?.sketch,
    detail: { kind: 'exploration', exploration },
  };
}
