import { join } from 'node:path';
import { asArgument, exists, HotatoError, indent, paragraphs, quoteCommand, section, writeJson } from '@hotato/base';
import { HEADER } from '@hotato/report';
import type { StartJson } from '@hotato/schema';
import { Command } from 'commander';
import { folderExists } from '../../aliases/expand.js';
import { type CommandDefinition, type Outcome, TASK_CODES } from '../../command.js';
import {
  CONTRACTS,
  DEMO_CONTRACT,
  DEMO_CONTRACT_ID,
  DEMO_CONTRACT_NOTICE,
  hasOwnContracts,
} from '../../init/folders.js';
import { verify } from '../proof/verify.js';
import { pin } from '../triage/pin.js';
import { scan } from '../triage/scan.js';
import { OUTPUT_FOLDER } from '../triage/shared.js';
import { demoFolderIn, writeDemoCalls } from './demo-calls.js';
import { commandLine, withNext } from './next.js';

interface Step {
  readonly title: string;
  readonly command: string;
  readonly outcome: Outcome;
}

const [SWEEP_JSON, SWEEP_PAGE] = ['hotato-sweep.json', 'hotato-sweep.html'];
const SWEEP_FILES = [SWEEP_JSON, SWEEP_PAGE, 'hotato-sweep-calls'];

export const start: CommandDefinition<{ readonly demo?: boolean; readonly out: string }> = {
  name: 'start',
  summary: 'take a tour: find, pin and fix a bad moment in bundled calls',
  exitCodes: TASK_CODES,
  schema: 'start.schema.json',
  configure(command) {
    command
      .option('--demo', 'use the bundled calls')
      .option('--out <dir>', 'write everything here, under demo/, and nothing in this folder', OUTPUT_FOLDER);
  },
  async run({ demo, out }) {
    if (!demo)
      throw new HotatoError(
        'missing_input',
        `Add --demo for a tour on bundled calls. To check a recording of your own, run ${quoteCommand('doctor FILE')}.`,
      );
    const home = demoFolderIn(out);
    const [before, after] = [writeDemoCalls(out, 'before').folder, writeDemoCalls(out, 'after').folder];
    const isHere = out === OUTPUT_FOLDER;
    const [hasRoomForScan, hasRoomForContract] = [
      isHere && !SWEEP_FILES.some((path) => exists(path)),
      isHere && isContractsFree(),
    ];
    const pageArgs = hasRoomForScan ? ['--html', SWEEP_PAGE] : [];
    const scanned = await take('Find the worst moments in a folder of calls', scan, [
      asArgument(before),
      '--out',
      home,
      ...pageArgs,
    ]);
    if (hasRoomForScan) writeJson(SWEEP_JSON, scanned.outcome.json());
    const worst = `${hasRoomForScan ? SWEEP_JSON : asArgument(join(home, 'scan.json'))}#1`;
    const placeArgs = hasRoomForContract ? [] : ['--out', join(home, CONTRACTS), '--force'];
    const steps = [
      scanned,
      await take('Pin the worst as a contract, which fails', pin, [
        worst,
        '--from',
        home,
        '--id',
        DEMO_CONTRACT_ID,
        ...placeArgs,
      ]),
      await take('Check new takes from a fixed agent against the old', verify, ['--before', before, '--after', after]),
    ];
    const contracts = hasRoomForContract ? CONTRACTS : join(home, CONTRACTS);
    const yourTurn = section('Try them yourself', [
      commandLine(['fixture', 'promote', worst, '--id', 'my-first-fixture']),
      commandLine(['contract', 'verify', asArgument(contracts)]),
    ]);
    const notes = [
      isHere && !hasRoomForScan && `The hotato-sweep files here were left as they are, and this scan is in ${home}.`,
      isHere && !hasRoomForContract && `${CONTRACTS} was left as it is, and the contract is in ${contracts}.`,
      exists(DEMO_CONTRACT) && DEMO_CONTRACT_NOTICE,
    ].filter((note) => typeof note === 'string');
    const closing = `Those were bundled calls. To check one of your own, run ${quoteCommand('doctor FILE')}.`;
    return withNext(
      {
        exitCode: steps.find(({ outcome }) => outcome.exitCode !== 0)?.outcome.exitCode ?? 0,
        text: () => paragraphs(...steps.map(describeStep), yourTurn, notes.join('\n'), closing),
        json: (): Omit<StartJson, 'next_command' | 'exit_code'> => ({
          ...HEADER,
          kind: 'start',
          dir: home,
          notes,
          steps: steps.map(({ title, command, outcome }) => ({ title, command, output: outcome.json() })),
        }),
      },
      { purpose: 'add a first test and the workflow to your project', args: ['init'] },
    );
  },
};

/** A contract that fails on purpose must not join those of a real gate. */
const isContractsFree = (): boolean =>
  !exists(CONTRACTS) || (folderExists(CONTRACTS) && !exists(DEMO_CONTRACT) && !hasOwnContracts('.'));

/** It runs the very command line that it shows. */
async function take(title: string, definition: CommandDefinition, args: readonly string[]): Promise<Step> {
  const parser = new Command(definition.name).exitOverride();
  definition.configure(parser);
  parser.parse(args, { from: 'user' });
  const outcome = await definition.run(parser.opts(), parser.args);
  return { title, command: commandLine([definition.name, ...args]), outcome };
}

const describeStep = ({ title, command, outcome }: Step, index: number): string =>
  paragraphs(`${index + 1}. ${title}\n   $ ${command}`, indent(outcome.text(), '   '));
