import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Cell } from './cells.mjs';
import { check, shellIn } from './shell.mjs';
import { tryCommands } from './try-commands.mjs';

export interface Setting {
  readonly folder: string;
  /** What to install hotato from. */
  readonly specifier: string;
  /** Where the cell's Node and package manager are. */
  readonly bins: readonly string[];
}

const CALLS = 'node_modules/hotato/corpus/barge-in';
const LOAD = `loadCall('${CALLS}/audio/hard-interruption.example.wav')`;

/** Installs hotato in a new project made from an example, and throws at the first thing that does not behave. */
export async function tryCell(
  { source, manager, node, runner }: Cell,
  { folder, specifier, bins }: Setting,
): Promise<void> {
  const isJest = runner.startsWith('jest');
  const write = (name: string, content: string | object): void =>
    writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  mkdirSync(folder);
  const copied = isJest ? ['jest/agent.test.js'] : ['vitest/agent.test.ts', 'vitest/vitest.config.ts'];
  for (const file of copied) copyFileSync(join('examples', file), join(folder, file.split('/')[1] as string));
  write('package.json', { private: true, ...(isJest ? { jest: { preset: 'hotato' } } : { type: 'module' }) });
  if (manager !== 'pnpm' && source === 'git') write('.npmrc', 'allow-git=root\n');
  if (manager === 'pnpm' && source === 'git')
    write('pnpm-workspace.yaml', { onlyBuiltDependencies: [`hotato@${specifier}`] });

  // Each project fetches the speech engines for itself.
  const shell = shellIn(folder, bins, { HOTATO_SPEECH_DIR: join(folder, '.speech') });
  const packages = [
    `"${specifier}"`,
    runner,
    'typescript@6',
    `@types/node@${node}`,
    ...(isJest ? [`@types/${runner}`] : []),
  ];
  check(shell, 'node --version', 0, `v${node}.`);
  const [add, exec] = manager === 'pnpm' ? ['pnpm add', 'pnpm exec'] : ['npm add', 'npx --no --'];
  check(shell, `${add} --save-dev ${packages.join(' ')}`);

  const test = `${exec} ${isJest ? 'jest' : 'vitest run'}`;
  const gate = isJest ? `${test} --hotato-suite=barge-in` : `${test} -- --hotato-suite=barge-in`;
  check(shell, test, 0, '12 passed');
  check(shell, gate, 0, '10 passed, 0 failed');
  check(shell, `${gate}-defects`, 1, '0 passed, 10 failed');
  check(shell, `${exec} hotato run --stereo "${join(process.cwd(), 'test/audio/call.mp3')}"`, 0, 'PASS');
  await tryCommands(folder, bins);

  const imports = `import { loadCall } from 'hotato'; ${isJest ? '' : "import { expect } from 'vitest';"}`;
  write(
    'types.ts',
    `${imports}\nexpect(${LOAD}).toYield({ within: 1 });\n// @ts-expect-error\nexpect(${LOAD}).toYield({ whithin: 1 });`,
  );
  const types = isJest ? ['jest', 'hotato/jest'] : ['hotato/vitest'];
  write('tsconfig.json', {
    compilerOptions: { strict: true, module: 'nodenext', noEmit: true, skipLibCheck: true, types },
    files: ['types.ts'],
  });
  check(shell, `${exec} tsc`);

  const header = isJest
    ? "const { loadCall, transcribe } = require('hotato');"
    : "import { loadCall, transcribe } from 'hotato'; import { expect, test } from 'vitest';";
  write('slow.test.js', `${header}\ntest('is quick', () => expect(${LOAD}).toYield({ within: 0.1 }));`);
  check(shell, `${test} slow`, 1, 'too late');

  const heard = `expect(await transcribe(${LOAD})).toHaveSaid('open from nine')`;
  write('words.test.js', `${header}\ntest('has words', async () => ${heard}, 300_000);`);
  check(shell, `${test} words`, 1, 'npx hotato speech install');
  check(shell, `${exec} hotato speech install`, 0, 'now installed');
  check(shell, `${test} words`, 0, '1 passed');
}
