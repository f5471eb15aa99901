import { exists, fingerprint, HotatoError, readJson, validate } from '@hotato/base';
import type { AutopsyJson } from '@hotato/schema';
import { validateAutopsy } from './generated/validators.js';
import { toSavedPath } from './saved.js';

/** All that decides what `pin` makes of each number. */
const listPins = ({ incidents, input }: AutopsyJson): string[] =>
  incidents.map(({ kind_key, t_sec, label }) =>
    fingerprint([
      kind_key,
      t_sec,
      label ?? null,
      input.thresholds ?? {},
      input.caller_channel ?? null,
      input.agent_channel ?? null,
    ]),
  );

/**
 * The id under which to save an autopsy in `folder`. It is that of the audio, unless the folder holds an autopsy of that
 * audio in which a number means something else, as after other thresholds. Pages and commands that name that one must keep
 * their meaning, so this one gets an id of its own, made from what it found.
 */
export function chooseId(autopsy: AutopsyJson, folder: string): string {
  const pins = listPins(autopsy);
  const saved = readSaved(autopsy.id, folder);
  const keepsMeaning = !saved || listPins(saved).every((pin, index) => pin === pins[index]);
  return keepsMeaning ? autopsy.id : `apx-${fingerprint([autopsy.id, pins]).slice(0, 12)}`;
}

/** Whether `folder` holds an autopsy with this id that was made with other channels or thresholds than the defaults. */
export function isSavedWithFlags(id: string, folder: string): boolean {
  const input = readSaved(id, folder)?.input;
  return (
    input !== undefined && ((input.caller_channel ?? 0) !== 0 || (input.agent_channel ?? 1) !== 1 || !!input.thresholds)
  );
}

function readSaved(id: string, folder: string): AutopsyJson | undefined {
  const path = toSavedPath(id, folder);
  try {
    return exists(path) ? validate(readJson(path), validateAutopsy).value : undefined;
  } catch (error) {
    // Nothing can be pinned from a file that cannot be read, so it may be replaced.
    if (error instanceof HotatoError) return undefined;
    throw error;
  }
}
