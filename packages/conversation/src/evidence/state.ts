import { HotatoError, readData, type State, validate } from '@hotato/core';
import { validateState } from '../generated/validators.js';
import { documentOf, fileOf } from './source.js';

const NAME = 'The state';

export function readState(source: string | URL | State): State {
  if (typeof source === 'function') return source;
  const path = fileOf(source, NAME);
  if (path === undefined) [source, ...Object.values(source)].forEach(refuseOpaque);
  return validate<State>(path === undefined ? documentOf(source, NAME) : readData(path), validateState).value;
}

/** These have no fields of their own, and so would read as holding nothing. */
function refuseOpaque(value: unknown): void {
  const kind = /^\[object (Map|Set|Promise)]$/.exec(Object.prototype.toString.call(value))?.[1];
  if (kind === undefined) return;
  const cure = kind === 'Promise' ? 'Await it, or give a function' : 'Use plain objects and arrays';
  throw new HotatoError('usage_error', `${NAME} holds a ${kind}. ${cure}.`);
}
