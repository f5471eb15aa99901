import { TIERS, type Tier } from '@hotato/findings';
import { type Command, Option } from 'commander';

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
