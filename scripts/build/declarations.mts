import { rmSync, writeFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { basename, extname, resolve } from 'node:path';
import { rollup } from 'rollup';
import { LIBRARIES, type Library, ROOT_MANIFEST, WORKSPACES } from './workspaces.mjs';

// An import would make Node scan all of TypeScript for its exports, which takes most of a second.
const require = createRequire(import.meta.url);
const ts: typeof import('typescript') = require('typescript');
const { dts }: typeof import('rollup-plugin-dts') = require('rollup-plugin-dts');

const OUT = 'dist/types';
const UNBUNDLED = 'dist/unbundled-types';

/** What gives the declarations in a `.d.ts` file the shape of another kind of module. */
const WRAPPERS: Readonly<Record<string, (path: string) => string>> = {
  '.d.mts': (path) => `export * from '${path}';\n`,
  // Rollup turns `export =` into a default export.
  '.d.cts': (path) => `import exported from '${path}';\nexport = exported;\n`,
};

const listPaths = (target: string | object): string[] =>
  typeof target === 'string' ? [target] : Object.values(target).flatMap(listPaths);

const isPublished = (file: string): boolean => listPaths(ROOT_MANIFEST.exports).includes(`./${OUT}/${file}`);

const toBundled = ({ name, source }: Library): string => `${name}.d${source.endsWith('.mts') ? '.mts' : '.ts'}`;

const toUnbundled = (source: string): string =>
  resolve(UNBUNDLED, `${source.slice(0, -extname(source).length)}.d${extname(source)}`);

/** TypeScript leaves out what it reaches through node_modules, so it is told where each workspace is. */
const mapWorkspaces = (locate: (source: string) => string): Record<string, string[]> =>
  Object.fromEntries(
    WORKSPACES.flatMap(({ exported }) => exported).map(({ specifier, source }) => [specifier, [locate(source)]]),
  );

/** The bundler could do this itself, but it goes file by file, which takes three times as long. */
function emitUnbundled(sources: readonly string[]): void {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, resolve());
  const { diagnostics } = ts
    .createProgram(sources, {
      ...options,
      paths: mapWorkspaces(resolve),
      // The DOM's types are slow to read, and the package's users may not have them.
      lib: ['lib.es2023.d.ts'],
      outDir: UNBUNDLED,
      declaration: true,
      emitDeclarationOnly: true,
      noCheck: true,
    })
    .emit();
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
}

/** Writes the declarations that the root's `exports` name. Workspaces are private, so their types are bundled in. */
export async function emitDeclarations(): Promise<void> {
  const libraries = LIBRARIES.filter(({ name }) =>
    ['.d.ts', '.d.mts', '.d.cts'].some((extension) => isPublished(name + extension)),
  );
  emitUnbundled(libraries.map(({ source }) => source));

  const input = Object.fromEntries(libraries.map((library) => [toBundled(library), toUnbundled(library.source)]));
  const types = await rollup({
    input,
    external: (id) => isBuiltin(id) || id in ROOT_MANIFEST.peerDependencies,
    plugins: [
      dts({
        compilerOptions: { moduleResolution: ts.ModuleResolutionKind.Bundler, paths: mapWorkspaces(toUnbundled) },
      }),
    ],
    // The plugin warns of each type that is used and not exported, which is how the API stays small.
    onwarn({ code, message }) {
      if (code !== 'PLUGIN_WARNING') throw new Error(message);
    },
  });
  await types.write({ dir: OUT, entryFileNames: '[name]', chunkFileNames: 'shared/[hash].d.ts' });
  rmSync(UNBUNDLED, { recursive: true });

  for (const { name } of libraries) {
    for (const [extension, wrap] of Object.entries(WRAPPERS)) {
      const file = name + extension;
      if (isPublished(file) && !(file in input)) writeFileSync(`${OUT}/${file}`, wrap(`./${basename(name)}.js`));
    }
  }
}
