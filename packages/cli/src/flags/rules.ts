import { wholeNumberBetween } from '@hotato/base';
import type { Command } from 'commander';
import { numberOf } from './option.js';

export interface RuleFlags {
  readonly policy?: string;
  readonly minN?: number;
}

const MAX_CHECKS = 1_000_000;

/** What a change must meet. */
export const addRuleFlags = (command: Command, minN?: number): Command =>
  command
    .option('--policy <file>', 'targets and guardrails that the change must meet, as YAML or JSON')
    .option(
      '--min-n <count>',
      `how many checks must have failed before the change${minN ? ` (default: ${minN})` : ''}`,
      numberOf(wholeNumberBetween(1, MAX_CHECKS)),
    );
