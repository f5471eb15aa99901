import { portablePath, quoteCommand, shellPath } from '@hotato/base';

/** From the working folder, since a reason is saved with the results, which must hold no path of one machine. */
const toArguments = (folder: string, flags: string): string =>
  `${shellPath(portablePath(folder) || '.')} ${flags}`.trim();

/** For a message that tells the user to seal the contract in `folder`. */
export const quoteUpdate = (folder: string, flags = ''): string =>
  quoteCommand(`contract update ${toArguments(folder, flags)}`);

export const quoteSign = (folder: string, flags = ''): string =>
  quoteCommand(`contract sign ${toArguments(folder, flags)}`);
