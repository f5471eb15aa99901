import { wholeNumberBetween } from '@hotato/base';
import { TIERS, type Tier } from '@hotato/findings';
import type { Command } from 'commander';
import { Option } from 'commander';
import { toNumberParser } from './option.js';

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
      toNumberParser(wholeNumberBetween(1, MAX_CHECKS)),
    );

export interface MinEvidenceFlags {
  readonly minEvidence?: Tier;
}

export const addMinEvidenceFlag = (command: Command): Command =>
  command.addOption(
    new Option(
      '--min-evidence <tier>',
      'the weakest tier of evidence that may pass; a weaker pass gets no verdict',
    ).choices(TIERS),
  );
