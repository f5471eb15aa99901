import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isInside, portablePath } from '@hotato/base';
import { hideSecrets } from './hide-secrets.js';

/** A path and a line at the end of a stack's frame, or of a parser's message. */
const PLACE = /(?:^\s*(?:at (?:async )?)?|\()((?:file:\/\/|[A-Za-z]:)?[\\/].*?):(\d+):\d+\)?$/gm;

/** What the code of a config threw, and where in the user's own files, as one sentence. */
export function describeThrown(error: unknown, configFile: string): string {
  const { message = error, stack = '' } = Object(error);
  const [firstLine = ''] = hideSecrets(String(message), process.env).trim().split('\n');
  const place = findPlace(String(stack), configFile);
  return `${place ? `${place}: ` : ''}${firstLine.trim().replace(/[.:]?$/, '.')}`;
}

function findPlace(stack: string, configFile: string): string | undefined {
  const isUsers = (path: string): boolean =>
    ['.', dirname(configFile)].some((folder) => isInside(folder, path) && !path.includes('node_modules'));
  for (const [, location = '', line] of stack.matchAll(PLACE)) {
    const path = location.startsWith('file:') ? fileURLToPath(location) : location;
    if (isUsers(path)) return `${portablePath(path)}:${line}`;
  }
  return undefined;
}
