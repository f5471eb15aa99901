import { getUserAgent, resolveCommand } from 'package-manager-detector';
import { findUpwards } from './upwards.js';

/** By working folder. A report may spell a thousand commands. */
const installed = new Map<string, boolean>();

function isInstalledIn(folder: string): boolean {
  if (!installed.has(folder)) installed.set(folder, findUpwards('node_modules/.bin/hotato', folder).length > 0);
  return installed.get(folder) as boolean;
}

/**
 * A command to paste, from its quoted arguments. Installed in a project, hotato is not on the PATH, so the command goes
 * through the package manager that started this run, or else through npx.
 */
export function hotatoCommand(args: string): string {
  const manager = getUserAgent() ?? (isInstalledIn(process.cwd()) ? 'npm' : undefined);
  const resolved = manager && resolveCommand(manager, 'execute-local', ['hotato', args]);
  return resolved ? [resolved.command, ...resolved.args].join(' ') : `hotato ${args}`;
}
