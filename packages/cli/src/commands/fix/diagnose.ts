import { exitCodeFor } from '@hotato/base';
import { diagnose } from '@hotato/ladder';
import { renderDiagnosis, toDiagnosisJson } from '@hotato/report/ladder';
import { readSource } from '@hotato/run';
import type { CommandDefinition } from '../../command.js';
import { addRunStackFlag, type SourceFlags } from '../../flags/call.js';

export const diagnoseCommand: CommandDefinition<SourceFlags> = {
  name: 'diagnose',
  summary: "say whether a setting can fix a run's failures",
  schema: 'diagnose.schema.json',
  configure(command) {
    addRunStackFlag(command.argument('<run>', 'a saved run, or a folder of contracts or fixtures'));
  },
  async run({ stack }, [source = '']) {
    const diagnosis = diagnose(await readSource(source), stack);
    return {
      exitCode: exitCodeFor(diagnosis),
      text: () => renderDiagnosis(diagnosis, source),
      json: () => toDiagnosisJson(diagnosis, source),
    };
  },
};
