import { oneLine, paragraphs } from '@hotato/base';
import { STACKS } from '@hotato/core';
import { Argument, Option } from 'commander';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../command.js';
import { pathFrom } from '../init/project.js';
import { RUNNERS } from '../init/runner.js';
import { setUp, type Wishes } from '../init/set-up.js';

export const init: CommandDefinition<Wishes> = {
  name: 'init',
  summary: 'add a first test, a config and a CI workflow to your project',
  details:
    'It prints what it did and what is left to do. It installs nothing, and without --force it overwrites nothing, so a second run is safe.',
  examples: ['init', 'init --runner jest --stack livekit'],
  exitCodes: TASK_CODES,
  configure(command) {
    command
      .addArgument(new Argument('[kit]', 'accepted for existing scripts; it changes nothing').choices(['starter']))
      .addOption(new Option('--stack <name>', 'the platform to give advice for (default: detected)').choices(STACKS))
      .addOption(new Option('--runner <name>', 'the test runner (default: detected, or else vitest)').choices(RUNNERS))
      .option('--out <dir>', "the project's folder (default: the package that you are in)")
      .option('--force', 'replace the test, config and workflow that an earlier init wrote');
  },
  async run(flags) {
    const { folder, runner, stack, installation, changes, remaining } = await setUp(flags);
    const { manager, action = null } = installation;
    const dir = pathFrom(process.cwd(), folder);
    const files = changes.map(({ path, action }) => ({ path: pathFrom(process.cwd(), path), action }));
    const lines = (all: readonly string[]): string => all.map(oneLine).join('\n');
    return toOutcome(
      { kind: 'init', dir, runner, stack, package_manager: manager, action, files, next: remaining },
      paragraphs(
        `Runner: ${runner}. Package manager: ${manager}. Stack: ${stack}.`,
        lines(files.map(({ path, action }) => `  ${action.padEnd(8)}  ${path}`)),
        lines([
          dir === '.' ? 'Left to do:' : `Left to do, in ${dir}:`,
          ...remaining.map((step, at) => `  ${at + 1}. ${step}`),
        ]),
      ),
    );
  },
};
