import { BOOLEAN, checkOptions, checkValue, exists, HotatoError, TEXT } from '@hotato/base';
import { checkId, createCall, pathOf, requireRecording } from '@hotato/core';
import type { PinFailureOptions, Pinnable } from '@hotato/live';
import { folderFor } from './contract.js';
import { createContract } from './create.js';

/** Enough to hold some of the agent's speech before a tool's silence, and the longest wait for a stop. */
const CLIP = { clip: true, preSec: 4, postSec: 6 } as const;

/** Writes a failure of `explore` as a contract inside `parent`, and returns its folder. */
export function pinFailure(failure: Pinnable, parent: string | URL, options: PinFailureOptions = {}): string {
  checkValue('The first argument of pin()', parent, {
    accepts: (value) => TEXT.accepts(value) || String(value).startsWith('file:'),
    wanted: "the path of a folder, such as 'contracts'",
  });
  checkOptions('pin()', options, { id: TEXT, force: BOOLEAN });
  const { turn, position, sound, call, label, replay, reason } = failure;
  const { id = `turn-${turn}-${position}-${sound}`, force } = options;
  checkId(id);
  const folder = folderFor(id, pathOf(parent) as string);
  if (!force && exists(folder))
    throw new HotatoError(
      'file_exists',
      `${folder} already exists. Give pin() another "id", or replace it with "force".`,
    );
  // A contract is judged by its audio alone, without what the line showed.
  const stored = createCall({ name: call.name, stack: call.stack, recording: requireRecording(call) });
  createContract(folder, stored, {
    ...CLIP,
    id,
    label,
    replay,
    leadIn: false,
    hasFailed: true,
    rationale: `Found by explore. ${reason}`,
  });
  return folder;
}
