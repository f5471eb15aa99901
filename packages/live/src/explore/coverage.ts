import { counted, seconds } from '@hotato/base';
import { nameTurn, type Refusal } from '@hotato/core';
import type { Cell } from './cell.js';
import type { ExploredTurn } from './exploration.js';
import type { Explorer } from './explorer.js';
import type { Kit } from './kit.js';
import { measureSpoken } from './reply.js';

const NO_ROOM: Refusal = {
  reason: 'Every reply of the agent was too short to show whether it stops for the caller.',
  nextStep: 'Ask something with an answer of 3 s or more.',
};

const wantsCutIns = ({ sounds }: Kit): boolean => sounds.some((sound) => sound !== 'pause');

const cutsIn = ({ spot }: Cell): boolean => spot.expect !== 'respond';

/** The cells of the first sound that has no verdict in a turn. Where a stop can show, an answer does not stand in for it. */
function findUncovered(cells: readonly Cell[]): readonly Cell[] | undefined {
  return [...new Set(cells.map(({ spot }) => spot.sound))]
    .map((sound) => cells.filter(({ spot }) => spot.sound === sound))
    .map((ofSound) => (ofSound.some(cutsIn) ? ofSound.filter(cutsIn) : ofSound))
    .find((needed) => !needed.some(({ hasVerdict }) => hasVerdict));
}

const listInTurn = ({ board }: Explorer, turn: number): Cell[] => board.cells.filter(({ spot }) => spot.turn === turn);

export function describeTurns(explorer: Explorer): ExploredTurn[] {
  const { questions, options } = explorer.kit;
  return explorer.survey.replies.flatMap(([reply], turn) => {
    if (!reply) return [];
    const [cells, question] = [listInTurn(explorer, turn), questions[turn - 1]];
    const [longest] = reply.filter(({ tool }) => tool).sort((one, other) => other.silenceSec - one.silenceSec);
    return {
      turn,
      question: question && 'text' in question ? question.text : undefined,
      spokenSec: measureSpoken(reply),
      tool: longest && { silenceSec: longest.silenceSec, name: longest.tool?.name },
      isUninterruptible: options.uninterruptible?.includes(turn) ?? false,
      isCovered: cells.length > 0 && !findUncovered(cells),
      cells: cells.map((cell) => cell.describe()),
    };
  });
}

/** What stands in the way of a pass, though nothing failed there. */
export function listGaps(explorer: Explorer): Refusal[] {
  const { board, kit, survey, outage, calls } = explorer;
  if (outage) return [{ reason: `The search ended after ${counted(calls, 'call')}.`, nextStep: outage.message }];
  if (board.cells.length === 0 || (wantsCutIns(kit) && !board.cells.some(cutsIn))) return [NO_ROOM];
  return survey.replies.flatMap((_, turn) => {
    const cells = listInTurn(explorer, turn);
    const broken = cells.find((cell) => !cell.hasVerdict && cell.entries.some(({ outcome }) => outcome.isBroken));
    const uncovered = broken ? [broken] : findUncovered(cells);
    return uncovered ? explainGap(uncovered, `Raise ${kit.nameOption('calls')}.`) : [];
  });
}

function explainGap(cells: readonly Cell[], moreCalls: string): Refusal {
  const { turn, sound } = (cells[0] as Cell).spot;
  const outcomes = cells.flatMap(({ entries }) => entries.map(({ outcome }) => outcome));
  const last = outcomes.findLast(({ isBroken }) => isBroken) ?? outcomes.at(-1);
  const what = `the ${sound} in ${nameTurn(turn)}`;
  if (!last) return { reason: `The calls ran out before ${what} was tried.`, nextStep: moreCalls };
  if (last.isBroken) return { reason: `A call that tried ${what} could not be completed.`, nextStep: last.reason };
  return { reason: `There is no verdict on ${what}. ${last.reason}`, nextStep: last.nextStep ?? moreCalls };
}

export function warnOfCoverage(explorer: Explorer, turns: readonly ExploredTurn[]): string[] {
  const { board, kit } = explorer;
  const broken = explorer.errors.toSorted();
  const short = turns.filter(({ cells }) => wantsCutIns(kit) && cells.every(({ expect }) => expect === 'respond'));
  const resumed = board.entries.filter(({ outcome }) => outcome.hasResumed).length;
  const silent = board.entries.find(
    ({ needsProof, probe, reaction }) => needsProof && probe.expect === 'hold' && reaction?.brokeOff,
  );
  return [
    ...(kit.transport.warnings ?? []),
    ...short.map(
      ({ turn, spokenSec }) => `With ${seconds(spokenSec)} of speech, ${nameTurn(turn)} is too short to show a stop.`,
    ),
    broken[0] !== undefined && `${counted(broken.length, 'call')} could not be completed. ${broken[0]}`,
    resumed > 0 &&
      `In ${counted(resumed, 'case')} the agent paused for a sound that it should have talked through, and then resumed. That passes with ${kit.nameOption('allowResume')}, but fails toHoldThrough() and a contract.`,
    silent !== undefined &&
      `The agent broke off with no "clear" after the ${silent.probe.sound} in ${nameTurn(silent.probe.turn)}, but other calls did not show that it stopped for the sound.`,
  ].filter((warning) => warning !== false);
}
