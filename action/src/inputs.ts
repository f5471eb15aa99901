import { relative } from 'node:path';
import { getInput, getMultilineInput } from '@actions/core';
import { HotatoError } from '@hotato/base';

export const textOf = (name: string): string | undefined => getInput(name) || undefined;

export const linesOf = (name: string): string[] => getMultilineInput(name).filter(Boolean);

/** Relative, so that a path means the same in the base, and an annotation finds its file. */
export const pathsOf = (name: string): string[] => [
  ...new Set(linesOf(name).map((path) => relative('.', path) || '.')),
];

export function pathOf(name: string): string | undefined {
  const [path, another] = pathsOf(name);
  if (another === undefined) return path;
  throw new HotatoError('usage_error', `"${name}" takes one path, but has several lines. Use one step for each.`);
}

/** The first choice is the default. */
export function choiceOf<const T extends string>(name: string, choices: readonly [T, ...T[]]): T {
  const given = textOf(name) ?? choices[0];
  const choice = choices.find((each) => each === given.toLowerCase());
  if (choice) return choice;
  throw new HotatoError('usage_error', `"${name}" is "${given}". Make it ${choices.join(' or ')}.`);
}
