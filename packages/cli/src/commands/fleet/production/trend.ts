import { join } from 'node:path';
import { exists, HotatoError, oneLine, paragraphs, readBytes, wholeNumberBetween } from '@hotato/base';
import { SIGNATURE, writePage } from '@hotato/report/html';
import {
  DEFAULT_DAYS,
  type Health,
  MAX_DAYS,
  readHealth,
  renderAgents,
  summariseHealth,
  toFilterJson,
  toGroupJson,
  toHealthJson,
  toHealthPage,
  withStore,
} from '@hotato/workspace';
import { type Command, Option } from 'commander';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../../command.js';
import { toNumberParser } from '../../../flags/option.js';
import { addStoreFlags, storeFrom } from '../../../flags/store.js';
import { OUTPUT_FOLDER } from '../../triage/shared.js';
import { addDayFlags, addNameFlags, type FilterFlags } from './flags.js';

interface Flags extends FilterFlags {
  readonly days?: number;
}

const addHealthFlags = (command: Command): Command =>
  addStoreFlags(
    addDayFlags(addNameFlags(command, 'real')).addOption(
      new Option('--days <count>', `how many days, up to the latest call (default: ${DEFAULT_DAYS})`)
        .argParser(toNumberParser(wholeNumberBetween(1, MAX_DAYS)))
        .conflicts('since'),
    ),
  );

function loadHealth(flags: Flags): Promise<Health> {
  const { origin = 'real', agent, release, since, until, days } = flags;
  return withStore(storeFrom(flags), (store) => readHealth(store, { origin, agent, release, since, until }, days));
}

export const fleetTrend: CommandDefinition<Flags & { readonly out?: string }> = {
  name: 'fleet trend',
  summary: 'chart production health by day, agent and release, in one HTML file',
  exitCodes: TASK_CODES,
  schema: 'fleet-health.schema.json',
  configure(command) {
    addHealthFlags(command.option('--out <file>', `the page (default: ${OUTPUT_FOLDER}/trend.html)`));
  },
  async run({ out = join(OUTPUT_FOLDER, 'trend.html'), ...flags }) {
    if (exists(out) && !readBytes(out).includes(SIGNATURE))
      throw new HotatoError('file_exists', `${out} already exists, and is no page of hotato's. Choose another name.`);
    const health = await loadHealth(flags);
    const failure = writePage(out, () => toHealthPage(health));
    if (failure) throw new HotatoError('io_error', failure);
    return toOutcome(
      { kind: 'fleet-trend', ...toHealthJson(health), report_path: out },
      paragraphs(summariseHealth(health), `Charts: ${oneLine(out)}`),
    );
  },
};

export const fleetBenchmark: CommandDefinition<Flags> = {
  name: 'fleet benchmark',
  summary: "compare the workspace's agents in one table",
  exitCodes: TASK_CODES,
  schema: 'fleet-health.schema.json',
  configure: addHealthFlags,
  async run(flags) {
    const health = await loadHealth(flags);
    return toOutcome(
      { kind: 'fleet-benchmark', ...toFilterJson(health.filter), agents: health.agents.map(toGroupJson) },
      renderAgents(health),
    );
  },
};
