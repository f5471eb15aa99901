import { chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { noticesFor } from './notices.mjs';
import { LAZY_LIBRARIES, LIBRARIES, PUBLIC_LIBRARIES, sourceOf } from './workspaces.mjs';

const manifest = JSON.parse(readFileSync('package.json', 'utf8')) as Record<
  'dependencies' | 'peerDependencies',
  object
>;

/** Jest's sandbox makes every lookup of a global slow. A local binding is 50 times faster in a hot loop. */
const LOCAL_GLOBALS =
  'const { Math, Number, Infinity, NaN, undefined, Float32Array, Float64Array, Int16Array, Uint8Array } = globalThis;';

/** Workspaces import each other's bundles. From an ES module the public ones come through their entries. */
const linkWorkspaces = (format: 'cjs' | 'esm'): Plugin => ({
  name: 'link-workspaces',
  setup(builder) {
    builder.onResolve({ filter: /^@exodus\/bytes/ }, ({ kind }) =>
      kind === 'require-call' ? { path: '../base/encodings.js', external: true } : undefined,
    );
    builder.onResolve({ filter: /^@hotato\// }, ({ path }) => {
      const name = path.replace('@hotato/', '').replace('/', '-');
      const isEntry = format === 'esm' && PUBLIC_LIBRARIES.includes(name);
      return { path: isEntry ? `../../esm/${name}.mjs` : `../${name}/index.js`, external: true };
    });
  },
});

const SHARED = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  outdir: 'dist/lib',
  metafile: true,
  logLevel: 'warning',
  external: [...Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }), '@jest/globals'],
} as const satisfies BuildOptions;

export async function bundle(): Promise<void> {
  const { metafile } = await build({
    ...SHARED,
    format: 'cjs',
    entryPoints: {
      ...Object.fromEntries(LIBRARIES.map((name) => [`${name}/index`, `${sourceOf(name)}/index.ts`])),
      'core/hasher': 'packages/core/src/audio/hash-thread.ts',
      // An ES module, which Jest cannot load; kept apart because most runs never need it.
      'base/encodings': '@exodus/bytes/encoding-lite.js',
      'gate/replay': 'packages/gate/src/gate-process.ts',
      'triage/scan-thread': 'packages/triage/src/scan-thread.ts',
      'cli/bin': 'packages/cli/src/bin.ts',
      'jest/preset': 'packages/jest/src/preset.cts',
      'jest/reporter': 'packages/jest/src/reporter.cts',
      'vitest/plugin': 'packages/vitest/src/plugin.ts',
    },
    plugins: [linkWorkspaces('cjs')],
    // Jest's sandbox has no import().
    supported: { 'dynamic-import': false },
    minifyWhitespace: true,
    banner: { js: `'use strict';\n${LOCAL_GLOBALS}` },
  });
  await build({
    ...SHARED,
    format: 'esm',
    outExtension: { '.js': '.mjs' },
    entryPoints: {
      'livekit/index': 'packages/livekit/src/index.ts',
      'vitest/index': 'packages/vitest/src/index.mts',
      'vitest/reporter': 'packages/vitest/src/reporter.mts',
      'core/decoder': 'packages/core/src/audio/compressed/decoder-process.mts',
    },
    plugins: [linkWorkspaces('esm')],
  });
  await build({
    entryPoints: ['packages/report/src/html/browser/player.ts', 'packages/report/src/html/browser/style.css'],
    outdir: 'dist/lib/page',
    bundle: true,
    minify: true,
    target: ['chrome111', 'firefox113', 'safari16.2'],
    logLevel: 'warning',
  });
  for (const path of Object.keys(metafile.outputs)) deferLoading(path);
  chmodSync('dist/lib/cli/bin.js', 0o755);
  writeModuleEntries();
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesFor(metafile));
}

const ON_FIRST_USE =
  'function onFirstUse(load) { let exports; return new Proxy({}, { get: (_, name) => (exports ??= load())[name] }); }';

/** esbuild reads each import off the required module where it is used, so a proxy can put the loading off until then. */
function deferLoading(path: string): void {
  // child_process brings Node's network modules with it.
  const modules = `node:child_process|\\.\\./(${LAZY_LIBRARIES.join('|')})/index\\.js`;
  const eager = new RegExp(`require\\(\\s*"(${modules})"\\s*\\)`, 'g');
  const source = readFileSync(path, 'utf8');
  if (eager.test(source)) writeFileSync(path, `${source.replace(eager, 'onFirstUse(() => $&)')}${ON_FIRST_USE}\n`);
}

/** An ES module reads every export as it loads, so a lazy workspace's functions are reached through a call. */
function writeModuleEntries(): void {
  mkdirSync('dist/esm', { recursive: true });
  const load = createRequire(new URL('../../dist/esm/', import.meta.url));
  const libraryOf = (name: string): string => `../lib/${name}/index.js`;
  const lazy = new Set(LAZY_LIBRARIES.flatMap((name) => Object.values(load(libraryOf(name)))));
  for (const name of PUBLIC_LIBRARIES) {
    const lines = Object.entries(load(libraryOf(name))).map(([key, value]) =>
      lazy.has(value)
        ? `export const ${key} = (...args) => library.${key}(...args);`
        : `export const ${key} = library.${key};`,
    );
    const loading = `import { createRequire } from 'node:module';\nconst library = createRequire(import.meta.url)('${libraryOf(name)}');`;
    writeFileSync(`dist/esm/${name}.mjs`, `${[loading, ...lines].join('\n')}\n`);
  }
  for (const name of [...PUBLIC_LIBRARIES, 'livekit'])
    writeFileSync(`dist/esm/${name}.d.mts`, `export * from '../types/${sourceOf(name)}/index.js';\n`);
}
