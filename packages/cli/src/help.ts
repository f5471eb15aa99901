import { paragraphs, section, table } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { PLATFORMS } from '@hotato/core';
import type { DescribeJson } from '@hotato/schema';
import type { Command } from 'commander';
import { listExitCodes, VERDICT_CODES } from './command.js';
import { COMMAND_GROUPS, type ListedCommand, MAIN_COMMANDS } from './commands/index.js';

const LOOP = [
  { step: 'Pull recent calls', args: 'pull --stack vapi' },
  { step: 'Find the bad moment', args: 'autopsy call.wav' },
  { step: 'Pin it as a contract', args: "pin 'call.wav#1'" },
  { step: 'Replay it to your agent', args: 'contract verify contracts --agent-url URL' },
  { step: 'Gate every merge', args: 'init' },
] as const;

export const listLoop = (): DescribeJson['loop'] =>
  LOOP.map(({ step, args }) => ({ step, command: hotatoCommand(args) }));

const FIRST_STEPS = ['autopsy call.wav', "pin 'call.wav#1'", 'contract verify contracts --live'];

const findSummary = (all: readonly ListedCommand[], name: string): string =>
  COMMAND_GROUPS[name] ?? all.find((each) => each.name === name)?.summary ?? '';

/** It fits a screen of 24 lines and 80 columns. */
const renderMainHelp = (all: readonly ListedCommand[]): string =>
  paragraphs(
    'hotato tests voice agents: did it stop, hold and answer in time?',
    section(
      'Commands, in the order that you will need them:',
      table(MAIN_COMMANDS.map((name) => [name, findSummary(all, name)])),
    ),
    section('From a bad call to a check that fails until your agent is fixed:', FIRST_STEPS.map(hotatoCommand)),
    `COMMAND --help lists its flags. "${hotatoCommand('lab')}" lists more commands.\n${listExitCodes(VERDICT_CODES)}`,
  );

/** Lists each command that the main help leaves out. A group of commands has one row. */
function renderLabHelp(all: readonly ListedCommand[]): string {
  const rows = all.flatMap(({ name, section: heading, summary }) => {
    const [word = ''] = name.split(' ');
    if (PLATFORMS.some((platform) => platform === word))
      return { heading, term: 'STACK health', summary: 'the same as sweep --stack STACK, as in "vapi health"' };
    if (!MAIN_COMMANDS.includes(word)) return { heading, term: word, summary: findSummary(all, word) };
    return word === name || word in COMMAND_GROUPS ? [] : { heading, term: name, summary };
  });
  const unique = [...new Map(rows.map((row) => [row.term, row])).values()];
  const lines = table(unique.map(({ term, summary }) => [term, summary]));
  return paragraphs(
    'More commands. Each runs with or without "lab" before it.',
    ...[...new Set(unique.map(({ heading }) => heading))].map((heading) =>
      section(
        `${heading}:`,
        lines.filter((_, at) => unique[at]?.heading === heading),
      ),
    ),
    `Add --help to a command for its flags, or to a group such as "fleet" for its commands.\n"${hotatoCommand('describe')}" lists every command, flag and other spelling.`,
  );
}

/** Gives the program its two lists of commands, which are laid out only when they are asked for. */
export function addCommandLists(program: Command, all: readonly ListedCommand[]): void {
  program.helpInformation = () => `${renderMainHelp(all)}\n`;
  const lab = program.command('lab').action(() => lab.help());
  lab.helpInformation = () => `${renderLabHelp(all)}\n`;
}
