import { counted, oneLine, paragraphs, quoteCommand, section, table, wholeNumberBetween } from '@hotato/base';
import { INCIDENT_KINDS, SEVERITIES } from '@hotato/core';
import {
  checkFilter,
  countMoments,
  hasCalls,
  isDay,
  listMoments,
  MOMENT_STATUSES,
  MOST_MOMENTS,
  type MomentFilter,
  ORIGINS,
  readHistory,
  requireMoment,
  toCandidateJson,
  toReviewEventJson,
  withStore,
} from '@hotato/workspace';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../command.js';
import { toNumberParser } from '../../flags/option.js';
import { addStoreFlags, type StoreFlags, storeFrom } from '../../flags/store.js';
import { describeMoment, describeQueue, describeStaleContract, SHOWN_MOMENTS } from './moments.js';

interface Flags extends StoreFlags, Omit<MomentFilter, 'callId'> {
  readonly limit: number;
  readonly after?: string;
}

export function parseDay(text: string): string {
  if (isDay(text)) return text;
  throw new InvalidArgumentError('It must be a day, such as 2025-03-31.');
}

export const FILTER_KEYS = ['agent', 'release', 'kind', 'severity', 'origin', 'day', 'since', 'until'] as const;

export const addFilterFlags = (command: Command): Command =>
  command
    .option('--agent <id>', 'only those of this agent')
    .option('--release <id>', 'only those of this release')
    .addOption(new Option('--kind <kind>', 'only this kind of incident').choices(INCIDENT_KINDS))
    .addOption(new Option('--severity <severity>', 'only incidents of this severity').choices(SEVERITIES))
    .addOption(new Option('--origin <origin>', 'only from real calls, live tests or mocks').choices(ORIGINS))
    .option('--day <day>', 'only from calls of this day, in UTC', parseDay)
    .option('--since <day>', 'only from this day on', parseDay)
    .option('--until <day>', 'only up to and including this day', parseDay);

export const fleetReview: CommandDefinition<Flags> = {
  name: 'fleet review',
  summary: 'list the moments that wait for a label, worst first',
  exitCodes: TASK_CODES,
  schema: 'fleet-review.schema.json',
  configure(command) {
    addFilterFlags(command)
      .addOption(
        new Option('--status <status>', 'which moments to list').choices([...MOMENT_STATUSES, 'all']).default('open'),
      )
      .option('--limit <n>', 'how many to list', toNumberParser(wholeNumberBetween(1, MOST_MOMENTS)), SHOWN_MOMENTS)
      .option('--after <cursor>', 'go on after the moment with this cursor');
    addStoreFlags(command);
  },
  run: (flags) =>
    withStore(storeFrom(flags), async (store) => {
      await checkFilter(store, flags);
      const { moments, next } = await listMoments(store, flags, flags);
      const { open, labelled, dismissed } = await countMoments(store, flags);
      const heading = (await hasCalls(store, flags))
        ? `${counted(open, 'moment')} to review, ${labelled} labelled and ${dismissed} dismissed.`
        : `The workspace "${store.workspace}" has no such calls yet, so there is nothing to review. Add some with ${quoteCommand(`fleet ingest --agent AGENT FOLDER${store.flags}`)}.`;
      return {
        exitCode: 0,
        json: () => moments.map(toCandidateJson),
        text: () => paragraphs(describeQueue(store, heading, moments), next && `For more, add --after ${next}`),
      };
    }),
};

export const fleetHistory: CommandDefinition<StoreFlags> = {
  name: 'fleet history',
  summary: 'show a moment, and all that reviewers did with it',
  exitCodes: TASK_CODES,
  schema: 'fleet-review.schema.json',
  configure: (command) => addStoreFlags(command.argument('<id>', "the moment's id")),
  run: (flags, [id = '']) =>
    withStore(storeFrom(flags), async (store) => {
      const moment = await requireMoment(store, id);
      const history = await readHistory(store, moment.id);
      const rows = history.map(({ at, reviewer, action, decision, note, isUndone }) => [
        at,
        reviewer,
        [action, decision, isUndone && '(undone)'].filter(Boolean).join(' '),
        oneLine(note ?? ''),
      ]);
      return toOutcome(
        { kind: 'fleet-history', candidate: toCandidateJson(moment), history: history.map(toReviewEventJson) },
        paragraphs(describeMoment(moment), section('History', table(rows)), describeStaleContract(store, moment)),
      );
    }),
};
