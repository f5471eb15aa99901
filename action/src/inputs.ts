import { relative } from 'node:path';
import { getInput, getMultilineInput } from '@actions/core';
import { HotatoError, isAddress, quoteRefused } from '@hotato/base';

/** The runner gives an input that was left out as empty text too, so those that must not be empty default to this. */
const NOT_GIVEN = 'none';
const MAY_BE_NONE = ['config', 'agent-url', 'audio', 'transcript', 'trace', 'state', 'tolerances', 'trusted-keys'];

const isNone = (name: string): boolean => MAY_BE_NONE.includes(name) && getInput(name) === NOT_GIVEN;

export const readInput = (name: string): string | undefined => (isNone(name) ? undefined : getInput(name) || undefined);

/** `otherwise` says what would be checked in its place. */
export function refuseEmpty(name: string, otherwise: string): void {
  if (process.env[`INPUT_${name.toUpperCase()}`]?.trim() !== '') return;
  throw new HotatoError(
    'missing_input',
    `"${name}" is given but empty, as from a secret or a variable that is not set, so ${otherwise}. Set it or, to go without it on purpose, give it the value "${NOT_GIVEN}".`,
  );
}

export const readLines = (name: string): string[] => (isNone(name) ? [] : getMultilineInput(name).filter(Boolean));

/** Relative, so that a path means the same in the base, and an annotation finds its file. */
export function readPaths(name: string): string[] {
  const paths = readLines(name);
  if (paths.some(isAddress))
    throw new HotatoError('usage_error', `"${name}" is an address. Give a path in the workspace.`);
  return [...new Set(paths.map((path) => relative('.', path) || '.'))];
}

export function readPath(name: string): string | undefined {
  const [path, another] = readPaths(name);
  if (another === undefined) return path;
  throw new HotatoError('usage_error', `"${name}" takes one path, but has several lines. Use one step for each.`);
}

/** The first choice is the default. */
export function readChoiceInput<const T extends string>(name: string, choices: readonly [T, ...T[]]): T {
  const given = readInput(name) ?? choices[0];
  const choice = choices.find((each) => each === given.toLowerCase());
  if (choice) return choice;
  throw new HotatoError(
    'usage_error',
    `"${name}" is ${quoteRefused(given, choices)}. Make it ${choices.join(' or ')}.`,
  );
}
