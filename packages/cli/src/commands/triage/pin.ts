import { pathsOf } from '@hotato/triage';
import type { CommandDefinition } from '../../command.js';
import { TASK_CODES } from '../../exit-codes.js';
import { addContractFlags, type ContractFlags, saveContract } from '../contract/create.js';
import { addIncidentFlags, chooseIncident, type IncidentFlags } from './incident-flags.js';

export const pin: CommandDefinition<IncidentFlags & ContractFlags> = {
  name: 'pin',
  summary: 'turn an incident into a contract',
  exitCodes: TASK_CODES,
  schema: 'contract-report.schema.json',
  configure(command) {
    addContractFlags(addIncidentFlags(command, 'contract'));
  },
  run(flags, [reference = '']) {
    const { call, file, note, ...wanted } = chooseIncident(reference, flags);
    return saveContract(() => call, { ...flags, ...wanted }, pathsOf(file), note);
  },
};
