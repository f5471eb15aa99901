import { capitalise, counted, withNextStep } from '@hotato/base';
import { describeCoverage, describeFailure, judgeFailure, named, namePlace } from '@hotato/findings';
import type { Exploration, ExploreFailure } from '@hotato/live';
import { listCells, type Replays } from '../../exploration.js';
import type { Badge, Card, Figure, Page, Snippet, Table } from '../page.js';
import { toCard } from './cards.js';
import { BADGES } from './conversation.js';
import { mapExploration } from './exploration-map.js';

export interface ExplorationSetting {
  readonly notes?: readonly string[];
  /** A command has them. A test's page shows how to pin a failure in their place. */
  readonly replays?: Replays;
}

const UNCONFIRMED: Badge = { text: 'Not confirmed', tone: 'doubt' };

/** What takes the place of an exploration's one card. */
export function showExploration(found: Exploration, { notes = [], replays }: ExplorationSetting): Partial<Page> {
  const { status, failures, unconfirmed, gaps, warnings } = found;
  const toFailureCard = (failure: ExploreFailure, title: string, code: string): Card => {
    const subject = { source: 'matcher', name: title, id: title, title } as const;
    const card = toCard(named(subject, judgeFailure(failure)), {});
    const command = replays?.get(failure)?.command;
    const pinning: Snippet[] = replays
      ? []
      : [{ title: 'To pin it, add this to the test, where "found" is what explore() gave', language: 'ts', code }];
    return {
      ...card,
      sentences: [describeFailure(failure)],
      snippets: command ? [{ title: 'Replay it', language: 'sh', code: command }] : pinning,
    };
  };
  return {
    verdict: status === 'fail' ? { text: counted(failures.length, 'failure'), tone: 'bad' } : BADGES[status],
    notes: [
      ...failures.map((failure, index) => `#${index + 1} ${capitalise(namePlace(failure))}: ${failure.reason}`),
      ...unconfirmed.map((failure) => `Seen only once, with ${namePlace(failure)}: ${failure.reason}`),
      ...gaps.map(withNextStep),
      describeCoverage(found),
      ...warnings,
      ...notes,
    ],
    figures: listFigures(found),
    map: mapExploration(found),
    cardsTitle: 'Failures, one for each cause',
    cards: [
      ...failures.map((failure, at) =>
        toFailureCard(
          failure,
          `#${at + 1} ${capitalise(namePlace(failure))}`,
          `found.failures[${at}].pin('contracts');`,
        ),
      ),
      ...unconfirmed.map((failure, at) => ({
        ...toFailureCard(failure, capitalise(namePlace(failure)), `found.unconfirmed[${at}].pin('contracts');`),
        badge: UNCONFIRMED,
      })),
    ],
    tables: [tabulateDoubts(found)],
  };
}

function listFigures(found: Exploration): Figure[] {
  const { coverage, calls, terms } = found;
  const failed = listCells(found).filter(({ status }) => status === 'fail').length;
  return [
    { name: 'Cells that failed', value: String(failed), tone: failed > 0 ? 'bad' : 'plain' },
    { name: 'Cells with a verdict', value: `${coverage.covered} of ${coverage.cells}` },
    { name: 'Calls', value: String(calls), note: `of ${terms.calls} allowed, with seed ${terms.seed}` },
  ];
}

function tabulateDoubts(found: Exploration): Table {
  const cells = listCells(found).filter(({ status }) => status === 'inconclusive');
  return {
    title: 'Cells with no verdict',
    columns: ['Cell', 'Why'],
    rows: cells.map((cell) => [capitalise(namePlace(cell)), [cell.reason, cell.nextStep].filter(Boolean).join(' ')]),
  };
}
