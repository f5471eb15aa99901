import { stripVTControlCharacters } from 'node:util';
import { clipped, oneLine } from '@hotato/base';
import { hideSecrets } from './hide-secrets.js';

const KEPT_CHARACTERS = 64 * 1024;
const SHOWN_LINES = 50;
const SHOWN_COLUMNS = 400;

/** The end of what a server has printed. */
export class ServerLog {
  #tail = '';

  add(text: string): void {
    const joined = this.#tail + text;
    // A word that is cut in two could be a secret that is no longer known for one.
    this.#tail = joined.length > KEPT_CHARACTERS ? joined.slice(-KEPT_CHARACTERS).replace(/^\S*/, '…') : joined;
  }

  /** A bar starts each line, so that GitHub's runner takes none for a workflow command. */
  render(env: NodeJS.ProcessEnv): string {
    const lines = hideSecrets(stripVTControlCharacters(this.#tail), env)
      .split(/[\r\n]+/)
      .filter((line) => line.trim() !== '');
    if (lines.length === 0) return 'hotato: The server printed nothing.';
    return [
      "hotato: The server's log ends with:",
      ...lines.slice(-SHOWN_LINES).map((line) => `  | ${clipped(oneLine(line), SHOWN_COLUMNS)}`),
    ].join('\n');
  }
}
