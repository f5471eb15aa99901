import type { Store } from '@hotato/workspace';
import { checkToken, isReadByOthers, keepToken, readToken } from '@hotato/workspace/server';
import type { ServeFlags } from './flags.js';

export interface AccessToken {
  readonly secret: string;
  /** The file, flag or variable that holds it. */
  readonly source: string;
  readonly isInFile: boolean;
  readonly warning?: string;
}

const VARIABLE = 'HOTATO_SERVE_TOKEN';

const readFrom = (file: string): AccessToken => ({ secret: readToken(file), source: file, isInFile: true });
const takeFrom = (source: string, given: string): AccessToken => ({
  secret: checkToken(given, source),
  source,
  isInFile: false,
});

export function readGivenToken({ token, tokenFile }: ServeFlags): AccessToken | undefined {
  if (token !== undefined) {
    const warning = `Other users of this machine can read --token in its list of processes. Use --token-file or ${VARIABLE}.`;
    return { ...takeFrom('--token', token), warning };
  }
  if (tokenFile !== undefined) {
    const warning = `Other users of this machine may be able to read ${tokenFile}. Give it the mode 600.`;
    return { ...readFrom(tokenFile), warning: isReadByOthers(tokenFile) ? warning : undefined };
  }
  const variable = process.env[VARIABLE];
  return variable === undefined ? undefined : takeFrom(VARIABLE, variable);
}

export const readKeptToken = (store: Store): AccessToken => readFrom(keepToken(store));
