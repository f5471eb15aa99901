import { countsOf, HotatoError, whileHashing } from '@hotato/core';
import { oneLine, paragraphs, renderAutopsy, toAutopsyJson } from '@hotato/report';
import { autopsyOf, type CallFile, openCall, pathsOf } from '@hotato/triage';
import type { CommandDefinition, Outcome } from '../../command.js';
import { addAudioFlags } from '../../flags.js';
import {
  addTriageFlags,
  callFileOf,
  exitCodeOf,
  inputFrom,
  pinFlagsFor,
  saveAutopsy,
  type TriageFlags,
} from './shared.js';

export const autopsy: CommandDefinition<TriageFlags> = {
  name: 'autopsy',
  summary: "list a call's incidents, worst first",
  configure(command) {
    addTriageFlags(addAudioFlags(command.argument('[file]', 'the recording')));
  },
  run(flags, [named]) {
    const input = inputFrom(flags, named);
    if (input) return examineFile(input, flags);
    throw new HotatoError('missing_input', 'Name a recording: hotato autopsy FILE.');
  },
};

export async function examineFile(input: CallFile['input'], flags: TriageFlags): Promise<Outcome> {
  const file = callFileOf(input, flags);
  const [call, hashes] = await whileHashing(pathsOf(file), () => openCall(file));
  const found = autopsyOf(file, call, hashes);
  const path = saveAutopsy(found, flags.out);
  const { mode, incidents, refusal } = found;
  const exitCode = exitCodeOf(flags, countsOf(mode === 'mono' ? [] : incidents), {
    isEmpty: mode === 'stereo' && refusal !== undefined && incidents.length === 0,
    isComplete: !refusal,
  });
  return {
    exitCode,
    text: () => paragraphs(renderAutopsy(found, pinFlagsFor(flags.out)), oneLine(`Saved in ${path}`)),
    json: () => ({ ...toAutopsyJson(found, flags.out), exit_code: exitCode }),
  };
}
