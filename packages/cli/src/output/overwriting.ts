import { realpathSync } from 'node:fs';
import { exists, HotatoError, isAddress } from '@hotato/base';

export function refuseExisting(paths: readonly string[], force: boolean | undefined): void {
  const existing = force ? undefined : paths.find((path) => exists(path));
  if (existing)
    throw new HotatoError(
      'file_exists',
      `${existing} already exists. Choose another name, or replace it with --force.`,
    );
}

export const isAlsoInput = (output: string, inputs: readonly (string | undefined)[]): boolean =>
  exists(output) &&
  inputs.some((input) => input && !isAddress(input) && exists(input) && realpathSync(input) === realpathSync(output));

export function refuseOverwritingInput(output: string, inputs: readonly (string | undefined)[]): void {
  if (isAlsoInput(output, inputs))
    throw new HotatoError('file_exists', `${output} is also an input, and would be overwritten. Choose another name.`);
}

/** An unset variable gives a flag an empty name. */
export function refuseEmptyName(flag: string, name: string | undefined, kind: 'file' | 'folder' = 'file'): void {
  if (name === '') throw new HotatoError('usage_error', `${flag} was given an empty name. Name a ${kind}.`);
}
