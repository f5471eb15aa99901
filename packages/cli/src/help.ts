import { PLATFORMS } from '@hotato/core';
import { type Command, Help } from 'commander';

export const LOOP = [
  { step: 'Pull recent calls', command: 'hotato pull --stack vapi' },
  { step: 'Find the bad moment', command: 'hotato autopsy call.wav' },
  { step: 'Pin it as a contract', command: "hotato pin 'call.wav#1'" },
  { step: 'Replay it to your agent', command: 'hotato contract verify contracts --agent-url URL' },
  { step: 'Gate every merge', command: 'hotato init' },
] as const;

/** Commands by their first word, in the order of `--help`. */
const SECTIONS: Readonly<Record<string, readonly string[]>> = {
  'Start here': ['init', 'demo', 'start', 'doctor'],
  'Pull calls from a platform': ['connect', 'pull', 'sweep', ...PLATFORMS, 'capture', 'ingest', 'setup'],
  'Find the bad moment': ['autopsy', 'scan', 'analyze', 'trust'],
  'Pin and replay it': ['pin', 'contract', 'fixture', 'run', 'synth', 'jest'],
  'Check what was said and done': [
    'test',
    'suite',
    'scenario',
    'simulate',
    'assert',
    'rubric',
    'trace',
    'conversation',
  ],
  'Report and compare': ['report', 'compare', 'verify', 'prove', 'baseline', 'team', 'export'],
  'For coding agents': ['mcp', 'describe'],
};
const UNLISTED = 'More';
const ORDER = Object.values(SECTIONS).flat();

const firstWordOf = (name: string): string => name.split(' ')[0] ?? '';

export const sectionOf = (name: string): string =>
  Object.keys(SECTIONS).find((section) => SECTIONS[section]?.includes(firstWordOf(name))) ?? UNLISTED;

export function inHelpOrder<Named extends { readonly name: string }>(commands: readonly Named[]): Named[] {
  const rankOf = ({ name }: Named): number => [...ORDER, firstWordOf(name)].indexOf(firstWordOf(name));
  return commands.toSorted((a, b) => rankOf(a) - rankOf(b));
}

const renderLoop = (): string =>
  LOOP.map(({ step, command }, at) => `  ${at + 1}. ${step.padEnd(24)} ${command}`).join('\n');

/** Opens the help with the loop, and puts the commands under their headings. */
export function arrangeHelp(program: Command): void {
  for (const command of program.commands) command.helpGroup(`${sectionOf(command.name())}:`);
  // Each platform has the same one command, so the first stands for all.
  const platformAt = (command: Command): number => (PLATFORMS as readonly string[]).indexOf(command.name());
  program
    .configureHelp({
      visibleCommands: (parent) => new Help().visibleCommands(parent).filter((each) => platformAt(each) <= 0),
      subcommandTerm: (command) => (platformAt(command) === 0 ? 'STACK health' : command.name()),
      subcommandDescription: (command) =>
        platformAt(command) === 0 ? 'the same as sweep --stack STACK' : command.description(),
    })
    .commandsGroup(`${UNLISTED}:`)
    .helpCommand('help [command]', "show a command's flags, as COMMAND --help does")
    .addHelpText('before', `The loop, from a bad call to a failing check:\n\n${renderLoop()}\n`);
}
