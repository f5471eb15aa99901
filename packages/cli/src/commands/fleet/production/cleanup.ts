import { HotatoError, oneLine } from '@hotato/base';
import { readApplied } from '@hotato/ladder';
import { type CommandDefinition, TASK_CODES, toOutcome } from '../../../command.js';

export const fleetCleanup: CommandDefinition = {
  name: 'fleet experiment cleanup',
  summary: 'say which staging copy of an agent to delete; it deletes nothing',
  exitCodes: TASK_CODES,
  schema: 'fleet-experiment.schema.json',
  configure(command) {
    command.argument('<receipt>', 'what "apply --clone --yes --format json" printed');
  },
  run(_, [path = '']) {
    const { stack, clone } = readApplied(path);
    const original = clone?.based_on_source_id;
    if (clone?.id === original && clone)
      throw new HotatoError(
        'invalid_file',
        `${path} gives the original's id for its copy, so it has been edited. Delete nothing by it.`,
      );
    const copy = clone?.id ? { id: clone.id, name: clone.name, based_on_source_id: original } : null;
    const message = copy
      ? `In the dashboard of ${stack}, delete "${copy.name}", whose id is ${copy.id}. Keep ${original}, which is the original. hotato has deleted nothing, since a file cannot show that the copy takes no real calls.`
      : 'That run made no copy, so there is nothing to delete.';
    return toOutcome(
      { kind: 'fleet-experiment-cleanup', deleted: false, stack, clone: copy, message },
      oneLine(message),
    );
  },
};
