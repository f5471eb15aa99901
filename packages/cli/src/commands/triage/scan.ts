import { join } from 'node:path';
import { HotatoError, resolveThresholds, type Severity, writeJson } from '@hotato/core';
import { oneLine, paragraphs, renderScan, toScanJson } from '@hotato/report';
import { type CallFile, findCalls, recordScan, scanCalls } from '@hotato/triage';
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

export const scan: CommandDefinition<TriageFlags> = {
  name: 'scan',
  summary: 'find the worst moments in a folder of calls',
  configure(command) {
    addTriageFlags(addAudioFlags(command.argument('[dir]', 'a folder of recordings')));
  },
  run(flags, [named]) {
    const input = inputFrom(flags, named);
    if (!input) throw new HotatoError('missing_input', 'Name a folder of recordings: hotato scan DIR.');
    return typeof input === 'string' ? scanFolder(input, flags) : scanFolder(input.caller, flags, [input]);
  },
};

export const analyze: CommandDefinition<TriageFlags> = { ...scan, name: 'analyze', summary: 'the same as scan' };

export async function scanFolder(
  root: string,
  flags: TriageFlags,
  inputs: readonly CallFile['input'][] = findCalls(root),
): Promise<Outcome> {
  const { out } = flags;
  // A wrong threshold is one error, not one for each file.
  resolveThresholds(flags.threshold);
  const found = await scanCalls(
    root,
    inputs.map((input) => callFileOf(input, flags)),
    {
      onCall: (autopsy) => autopsy.incidents.length > 0 && saveAutopsy(autopsy, out),
      onProgress: (done) =>
        process.stderr.isTTY &&
        process.stderr.write(`\r\x1b[K${done < inputs.length ? `Scanning: ${done} of ${inputs.length}` : ''}`),
    },
  );
  const trend = recordScan(found, out);
  const { calls, kinds, unreadable } = found;
  const total = (severity: Severity): number => Object.values(kinds).reduce((sum, counts) => sum + counts[severity], 0);
  const exitCode = exitCodeOf(
    flags,
    { critical: total('critical'), warning: total('warning') },
    {
      isEmpty: calls.every(({ mode, unscored }) => mode === 'stereo' && unscored !== null),
      isComplete: unreadable.length === 0 && calls.every(({ unscored }) => unscored === null),
    },
  );
  const json = { ...toScanJson(found, trend), exit_code: exitCode };
  const path = join(out, 'scan.json');
  writeJson(path, json);
  return {
    exitCode,
    json: () => json,
    text: () => paragraphs(renderScan(found, trend, pinFlagsFor(out)), oneLine(`Saved in ${path}`)),
  };
}
