import { capitalise, clipped, seconds } from '@hotato/base';
import { redact } from '@hotato/conversation';
import { DEFAULT_THRESHOLDS, loadRecording } from '@hotato/core';
import { namePlace } from '@hotato/findings';
import type { CellClip, Exploration, ExploredCell, ExploredTurn } from '@hotato/live';
import { findCell, listCells, listPositions } from '../../exploration.js';
import type { CellMap } from '../map.js';
import type { Card, DrawnMoment } from '../page.js';
import { BADGES } from './conversation.js';

/** A stop or a hold that passed shows itself this soon, which leaves the page room for more cells. */
const PASS_SEC = 1;

export function mapExploration(found: Exploration): CellMap {
  const [positions, all] = [listPositions(found), listCells(found)];
  return {
    title: 'Where the caller cut in',
    note: 'Choose a cell to hear it.',
    columns: ['Turn', ...positions.map((position) => capitalise(position.replace('-', ' ')))],
    rows: found.turns.map((turn) => ({
      title: turn.turn === 0 ? 'Turn 0, the greeting' : `Turn ${turn.turn}`,
      notes: describeTurn(turn),
      crossings: positions.map((position) =>
        found.terms.sounds
          .filter((sound) => findCell(all, { position, sound }))
          .map((sound) => {
            const cell = findCell(turn.cells, { position, sound });
            return { name: sound, state: cell?.status ?? 'absent', card: cell && toCellCard(cell, found) };
          }),
      ),
    })),
  };
}

function describeTurn({ question, spokenSec, tool, isUninterruptible }: ExploredTurn): string[] {
  return [
    question && `After “${clipped(redact(question), 60)}”`,
    `${seconds(spokenSec)} of speech`,
    tool && `${seconds(tool.silenceSec)} of silence for ${tool.name ?? 'a tool'}`,
    isUninterruptible && 'May not be interrupted',
  ].flatMap((note) => note || []);
}

function toCellCard(cell: ExploredCell, { terms, failures }: Exploration): Card | undefined {
  const { status, tries, passed, failed, reason, nextStep, clip } = cell;
  if (status === 'untried') return undefined;
  const rank = failures.findIndex(({ cells }) => cells.includes(cell)) + 1;
  return {
    badge: BADGES[status],
    title: capitalise(namePlace(cell)),
    subtitle: tries > 1 ? `tried ${tries} times: ${passed} passed, ${failed} failed` : undefined,
    sentences: [reason, nextStep].flatMap((sentence) => sentence ?? []),
    remarks: rank > 0 ? [`It is part of failure #${rank}, below the map.`] : [],
    meters: [],
    moments: clip ? [toMoment(clip, cell, terms.within)] : [],
  };
}

function toMoment(
  { wav, onsetSec, ...timeline }: CellClip,
  { sound, expect, status }: ExploredCell,
  withinSec: number,
): DrawnMoment {
  const isBrief = status === 'pass' && expect !== 'respond';
  return {
    scene: { audio: { sides: loadRecording(wav).sides, thresholds: DEFAULT_THRESHOLDS }, timeline },
    span: { start: onsetSec, end: isBrief ? onsetSec + Math.max(withinSec, PASS_SEC) : timeline.durationSec },
    flags: [
      { at: onsetSec, text: sound },
      ...(expect === 'yield' ? [{ at: onsetSec + withinSec, text: 'bound', isBound: true }] : []),
    ],
  };
}
