import { wholeNumberBetween } from '@hotato/base';
import { type Condition, LEVEL_RULES } from '@hotato/live';
import type { Command } from 'commander';
import { toFlag, toNumberParser } from './option.js';

const HELP: Readonly<Record<Condition, string>> = {
  snrDb: 'add hiss, this many decibels below ordinary speech',
  echoDb: "add the agent's echo at this level in decibels, such as -15",
  gainDb: 'make the caller this many decibels louder or, when negative, quieter',
  packetLoss: "silence this share of the caller's 20 ms frames, such as 0.05",
};

export const CONDITIONS = Object.keys(HELP) as Condition[];

/** The conditions of a bad line, and the seed of their noise. */
export function addLineFlags(command: Command, seedHelp: string): Command {
  for (const name of CONDITIONS)
    command.option(`${toFlag(name)} <level>`, HELP[name], toNumberParser(LEVEL_RULES[name]));
  return command.option('--seed <n>', seedHelp, toNumberParser(wholeNumberBetween(0, 2 ** 32 - 1)), 0);
}
