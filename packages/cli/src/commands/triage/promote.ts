import { pathsOf } from '@hotato/triage';
import type { CommandDefinition } from '../../command.js';
import { TASK_CODES } from '../../exit-codes.js';
import { saveFixture } from '../fixture-create.js';
import { addIncidentFlags, chooseIncident, type IncidentFlags } from './incident-flags.js';

export const promote: CommandDefinition<IncidentFlags> = {
  name: 'fixture promote',
  summary: 'turn an incident into a plain fixture',
  exitCodes: TASK_CODES,
  configure(command) {
    addIncidentFlags(command, 'fixture');
  },
  run(flags, [reference = '']) {
    const { call, file, note, ...wanted } = chooseIncident(reference, flags);
    return saveFixture(call, { ...flags, ...wanted }, pathsOf(file), note);
  },
};
