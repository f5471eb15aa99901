import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { transform } from '@swc/core';
import { type BuildOptions, build, type Metafile, type Plugin } from 'esbuild';
import { noticesFor } from './notices.mjs';
import { type Entry, LIBRARIES, ROOT_MANIFEST, WORKSPACES, type Workspace } from './workspaces.mjs';

const OUT = 'dist/lib';

/** Jest's sandbox makes every lookup of a global slow. A local binding is 50 times faster in a hot loop. */
const LOCAL_GLOBALS =
  'const { Math, Number, Infinity, NaN, undefined, Float32Array, Float64Array, Int16Array, Uint8Array } = globalThis;';

/** These are required when one of their exports is first used. child_process brings Node's network modules with it. */
const LAZY_IMPORTS: string[] = [
  'node:child_process',
  'node:fs/promises',
  'node:stream/consumers',
  ...LIBRARIES.filter(({ isEager }) => !isEager).map(({ name }) => `../${name}.js`),
];

interface Format {
  readonly extension: '.js' | '.mjs';
  readonly options: BuildOptions;
  readonly compile?: (bundle: string) => Promise<string>;
}

/** What an entry becomes, by the extension of its source. */
const FORMATS: Readonly<Record<string, Format>> = {
  '.ts': { extension: '.js', options: { format: 'esm', banner: { js: LOCAL_GLOBALS } }, compile: toLazyCommonJs },
  '.cts': { extension: '.js', options: { format: 'cjs', splitting: false } },
  '.mts': { extension: '.mjs', options: { format: 'esm' } },
};

/** This also turns `import()` into `require()`, as Jest's sandbox needs. */
async function toLazyCommonJs(bundle: string): Promise<string> {
  const { code } = await transform(bundle, {
    swcrc: false,
    module: { type: 'commonjs', lazy: LAZY_IMPORTS, exportInteropAnnotation: true },
    jsc: {
      target: 'es2023',
      minify: {
        compress: false,
        mangle: { keepFnNames: true, keepClassNames: true, topLevel: false },
        format: { asciiOnly: true },
      },
    },
    minify: true,
  });
  return code;
}

/** Workspaces import each other's bundles, so there is one copy of each. */
const linkWorkspaces = (extension: string): Plugin => ({
  name: 'link-workspaces',
  setup(builder) {
    builder.onResolve({ filter: /^@hotato\// }, ({ path }) => {
      const library = LIBRARIES.find(({ specifier }) => specifier === path);
      if (!library) return { errors: [{ text: `No workspace exports code as ${path}.` }] };
      return { path: `../${library.name}${extension}`, external: true };
    });
  },
});

/** Commander loads it for subcommands that are programs of their own, and hotato has none. */
const withoutCommandersChildProcess: Plugin = {
  name: 'without-commanders-child-process',
  setup(builder) {
    builder.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /node_modules.commander./.test(importer) ? { path, namespace: 'empty' } : undefined,
    );
    builder.onLoad({ filter: /./, namespace: 'empty' }, () => ({ contents: '' }));
  },
};

async function bundleForNode(entries: readonly Entry[], format: Format, options: BuildOptions): Promise<Metafile> {
  const { dependencies, peerDependencies } = ROOT_MANIFEST;
  const { outputFiles, metafile } = await build({
    ...options,
    ...format.options,
    entryPoints: entries.map(({ source, name }) => ({ in: source, out: name })),
    outdir: OUT,
    outExtension: { '.js': format.extension },
    bundle: true,
    platform: 'node',
    target: 'node20.19',
    external: [...Object.keys({ ...dependencies, ...peerDependencies }), '@jest/globals'],
    plugins: [linkWorkspaces(format.extension), withoutCommandersChildProcess],
    write: false,
    metafile: true,
    logLevel: 'warning',
  });
  for (const { path, text } of outputFiles) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, (await format.compile?.(text)) ?? text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
  return metafile;
}

function bundleWorkspace({ libraries, programs, browserFiles, outFolder }: Workspace): Promise<Metafile>[] {
  const forNode = Object.entries(FORMATS).flatMap(([extension, format]) => {
    const isInFormat = ({ source }: Entry): boolean => source.endsWith(extension);
    return [
      // What two exports of a workspace share goes into a chunk, so that its state is not copied.
      bundleForNode(libraries.filter(isInFormat), format, {
        splitting: true,
        chunkNames: `${outFolder}/shared-[hash]`,
      }),
      bundleForNode(programs.filter(isInFormat), format, {}),
    ];
  });
  const forBrowser = build({
    entryPoints: [...browserFiles],
    outdir: `${OUT}/${outFolder}`,
    entryNames: '[name]',
    bundle: true,
    minify: true,
    target: ['chrome111', 'firefox113', 'safari16.2'],
    metafile: true,
    logLevel: 'warning',
  });
  return [...forNode, forBrowser.then(({ metafile }) => metafile)];
}

/** An ES module that hands on a CommonJS library's exports. Importing the library itself would make Node parse it twice. */
function writeModuleWrappers(outputs: Metafile['outputs']): void {
  for (const { name } of LIBRARIES) {
    const exports = outputs[`${OUT}/${name}.js`]?.exports ?? [];
    if (exports.length === 0 || `${OUT}/${name}.mjs` in outputs) continue;
    const library = `createRequire(import.meta.url)('./${basename(name)}.js')`;
    writeFileSync(
      `${OUT}/${name}.mjs`,
      `import { createRequire } from 'node:module';\nexport const { ${exports.join(', ')} } = ${library};\n`,
    );
  }
}

export async function bundle(): Promise<void> {
  const metafiles = await Promise.all(WORKSPACES.flatMap(bundleWorkspace));
  const outputs = Object.fromEntries(metafiles.flatMap((metafile) => Object.entries(metafile.outputs)));
  writeModuleWrappers(outputs);
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesFor({ outputs }));
}
