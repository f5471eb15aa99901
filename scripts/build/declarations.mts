import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { posix, sep } from 'node:path';
import { promisify } from 'node:util';
import { sourceOf } from './workspaces.mjs';

const OUT = 'dist/types';
const UNPUBLISHED = [
  'action',
  'scripts',
  'packages/bench',
  'packages/cli',
  'packages/mcp',
  'packages/live/src/testing',
];

export async function emitDeclarations(): Promise<void> {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  await promisify(execFile)(process.execPath, [
    tsc,
    '--declaration',
    '--emitDeclarationOnly',
    '--noCheck',
    '--outDir',
    OUT,
  ]);
  for (const folder of UNPUBLISHED) rmSync(`${OUT}/${folder}`, { recursive: true, force: true });

  // Workspaces are private, so their names mean nothing in an installed package.
  for (const file of readdirSync(OUT, { recursive: true, encoding: 'utf8' })) {
    if (!/\.d\.[cm]?ts$/.test(file)) continue;
    const path = `${OUT}/${file.replaceAll(sep, '/')}`;
    const relative = (name: string): string => posix.relative(posix.dirname(path), `${OUT}/${sourceOf(name)}/index.js`);
    writeFileSync(
      path,
      readFileSync(path, 'utf8').replace(/(?<=['"])@hotato\/([\w-]+)/g, (_, name: string) => relative(name)),
    );
  }
}
