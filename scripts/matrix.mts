import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { type Cell, cellsOf } from './matrix/cells.mjs';
import { check, shellIn } from './matrix/shell.mjs';
import { tryCell } from './matrix/try-cell.mjs';

const many = { type: 'string', multiple: true } as const;
const { values } = parseArgs({ options: { source: many, manager: many, node: many, runner: many } });
const cells = cellsOf(values);
if (cells.length === 0) throw new Error('No supported pairing matches: Vitest 5 and npm 12 need Node 22.');

const scratch = mkdtempSync(join(tmpdir(), 'hotato matrix '));
const tools = new Map<string, string>();

/** The folder of a program from the npm registry, installed on first use. */
function binOf(specifier: string): string {
  const folder = join(scratch, specifier);
  if (!tools.has(specifier)) {
    mkdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{}');
    check(shellIn(folder), `npm install ${specifier}`);
    tools.set(specifier, join(folder, 'node_modules/.bin'));
  }
  return tools.get(specifier) as string;
}

const binsOf = ({ node, manager }: Cell): string[] => [
  process.versions.node.startsWith(`${node}.`) ? dirname(process.execPath) : binOf(`node@${node}`),
  ...(manager === 'npm' ? [] : [binOf(manager === 'pnpm' ? 'pnpm@10' : manager)]),
];

try {
  const packed = check(shellIn('.'), `npm pack --ignore-scripts --silent --pack-destination "${scratch}"`);
  const commit = check(shellIn('.'), 'git rev-parse HEAD').trim();
  const specifiers = { tarball: join(scratch, packed.trim()), git: `git+${pathToFileURL('.')}#${commit}` };
  for (const [index, cell] of cells.entries()) {
    const name = `${cell.runner} on Node ${cell.node}, with ${cell.manager} from ${cell.source}`;
    const folder = join(scratch, `project-${index}`);
    try {
      await tryCell(cell, { folder, specifier: specifiers[cell.source], bins: binsOf(cell) });
      console.log(`ok      ${name}`);
    } catch (error) {
      console.log(`FAILED  ${name}\n${(error as Error).message}`);
      process.exitCode = 1;
    }
    rmSync(folder, { recursive: true, force: true });
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
