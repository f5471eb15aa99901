import { pathsOf } from '@hotato/triage';
import type { CommandDefinition } from '../../command.js';
import { addContractFlags, type ContractFlags, saveContract } from '../contract/create.js';
import { addIncidentFlags, chooseIncident, type IncidentFlags } from './incident-flags.js';

export const pin: CommandDefinition<IncidentFlags & ContractFlags> = {
  name: 'pin',
  summary: 'turn an incident into a contract',
  configure(command) {
    addContractFlags(addIncidentFlags(command, 'contract'));
  },
  run(flags, [reference = '']) {
    const { call, file, note, ...wanted } = chooseIncident(reference, flags);
    return saveContract(() => call, { ...flags, ...wanted }, pathsOf(file), note);
  },
};
