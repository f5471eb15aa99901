import type { Manifest } from './project.js';
import type { Runner } from './runner.js';

/** What `npm init` writes where there are no tests. */
const PLACEHOLDER = 'echo "Error: no test specified" && exit 1';

export const testScriptFor = ({ name }: Runner): string => (name === 'jest' ? 'jest' : 'vitest run');

export const lacksTestScript = ({ scripts }: Manifest, runner: Runner): boolean =>
  runner.script === undefined && (scripts?.test ?? PLACEHOLDER) === PLACEHOLDER;

/** The text of a package.json, with that one change. */
export function withTestScript(text: string, runner: Runner): string {
  const { applyEdits, modify }: typeof import('jsonc-parser') = require('jsonc-parser');
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent !== '\t', tabSize: indent.length };
  return applyEdits(text, modify(text, ['scripts', 'test'], testScriptFor(runner), { formattingOptions }));
}
