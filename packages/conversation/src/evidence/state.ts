import { readData, validate } from '@hotato/base';
import type { State } from '@hotato/core';
import { validateState } from '../generated/validators.js';
import { toPlainData } from '../queries/plain-data.js';
import { documentOf, fileOf } from './source.js';

const NAME = 'The state';

export function readState(source: string | URL | State): State {
  if (typeof source === 'function') return source;
  const path = fileOf(source, NAME);
  return validate(
    path === undefined ? documentOf(toPlainData(source, NAME) as object, NAME) : readData(path),
    validateState,
  ).value;
}
