import { join } from 'node:path';
import { HotatoError, indent, paragraphs } from '@hotato/base';
import { HEADER } from '@hotato/report';
import type { StartJson } from '@hotato/schema';
import { Command } from 'commander';
import { type CommandDefinition, type Outcome, TASK_CODES } from '../../command.js';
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

export const start: CommandDefinition<{ readonly demo?: boolean; readonly out: string }> = {
  name: 'start',
  summary: 'walk through finding, pinning and fixing a bad moment, on bundled calls',
  exitCodes: TASK_CODES,
  schema: 'start.schema.json',
  configure(command) {
    command
      .option('--demo', 'use the bundled calls')
      .option('--out <dir>', 'where to write, under demo/', OUTPUT_FOLDER);
  },
  async run({ demo, out }) {
    if (!demo)
      throw new HotatoError(
        'missing_input',
        'Add --demo for a tour on bundled calls. For a recording of your own, run "hotato doctor --stereo FILE".',
      );
    const home = demoFolderIn(out);
    const [before, after] = [writeDemoCalls(out, 'before').folder, writeDemoCalls(out, 'after').folder];
    const worst = `${join(home, 'scan.json')}#1`;
    const steps = [
      await take('Find the worst moments in a folder of calls', scan, [before, '--out', home]),
      await take('Pin the worst as a contract, which fails', pin, [
        worst,
        '--from',
        home,
        '--out',
        join(home, 'contracts'),
        '--force',
      ]),
      await take('Check new takes from a fixed agent against the old', verify, ['--before', before, '--after', after]),
    ];
    const closing = `Those were bundled calls. For one of your own: ${commandLine(['doctor', '--stereo', 'FILE'])}`;
    return withNext(
      {
        exitCode: steps.find(({ outcome }) => outcome.exitCode !== 0)?.outcome.exitCode ?? 0,
        text: () => paragraphs(...steps.map(describeStep), closing),
        json: (): Omit<StartJson, 'next_command' | 'exit_code'> => ({
          ...HEADER,
          kind: 'start',
          dir: home,
          steps: steps.map(({ title, command, outcome }) => ({ title, command, output: outcome.json() })),
        }),
      },
      { purpose: 'add a first test and the workflow to your project', args: ['init'] },
    );
  },
};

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
