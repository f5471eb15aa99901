import { capitalise, counted, oneLine, paragraphs, quoteCommand, table } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import type { Store } from '../store/index.js';
import type { Health } from './health.js';
import type { WorkspaceStatus } from './status.js';
import { describeCritical, describeFilter, FIGURE_COLUMNS, toFigureCells } from './wording.js';

export function summariseHealth({ filter, overall }: Health): string {
  if (overall.calls === 0) return oneLine(`There are no ${describeFilter(filter)}.`);
  const unscored = overall.calls - overall.scored;
  return oneLine(
    `${capitalise(describeFilter(filter))}. ${describeCritical(overall)}.${unscored > 0 && overall.scored > 0 ? ` Another ${unscored} could not be scored.` : ''}`,
  );
}

export const renderAgents = (health: Health): string =>
  paragraphs(
    summariseHealth(health),
    health.agents.length > 0 &&
      table([
        ['Agent', ...FIGURE_COLUMNS],
        ...health.agents.map(({ agent, figures }) => [agent, ...toFigureCells(figures)]),
      ]).join('\n'),
    health.agents.length > 1 &&
      'Agents get different callers, so this ranks their calls, and not the agents alone. Where two intervals overlap, the order may be chance.',
  );

export function renderStatus({ workspace, location, flags }: Store, status: WorkspaceStatus): string {
  const { agents, contracts, held, due, hasUnfinishedRemovals } = status;
  const origins = status.origins.filter(({ calls }) => calls > 0);
  const rows = origins.map(({ origin, calls, scored, critical, deleted, lastDay, moments }) =>
    [origin, calls, calls - scored, critical, deleted, lastDay, moments.open, moments.labelled, moments.dismissed].map(
      String,
    ),
  );
  const head = ['Origin', 'Calls', 'Unscored', 'Critical', 'Deleted', 'Latest', 'To review', 'Labelled', 'Dismissed'];
  return paragraphs(
    oneLine(
      `The workspace "${workspace}" in ${location} has ${counted(agents.length, 'agent')} and ${counted(contracts, 'contract')}.`,
    ),
    rows.length > 0
      ? table([head, ...rows]).join('\n')
      : `It has no calls yet. ${quoteCommand(`fleet ingest --agent AGENT FOLDER${flags}`)} adds them.`,
    held > 0 && `Under a legal hold: ${counted(held, 'call')}.`,
    due > 0 && `Due for deletion: ${counted(due, 'call')}. See them with: ${hotatoCommand(`fleet retention${flags}`)}`,
    hasUnfinishedRemovals &&
      `A deletion or a redaction was interrupted, so some audio is still on the disk. Finish it with: ${hotatoCommand(`fleet retention --apply${flags}`)}`,
  );
}
