import { wholeNumberBetween } from '@hotato/base';
import type { Command } from 'commander';
import { toNumberParser } from './option.js';

export const addVariationFlags = (command: Command): Command =>
  command
    .option(
      '--repetitions <n>',
      'how many times to run each variation (default: as the files say)',
      toNumberParser(wholeNumberBetween(1, 10_000)),
    )
    .option(
      '--seed <n>',
      "the seed of the first run (default: the scenario's)",
      toNumberParser(wholeNumberBetween(0, 2 ** 31)),
    );
