import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { globSync } from 'tinyglobby';

/** A path, or a path for each condition. */
type Target = string | Readonly<Record<string, string>>;

interface Manifest {
  readonly name: string;
  readonly exports?: string | Readonly<Record<string, Target>>;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly bundle?: {
    /** Other workspaces load its index as they start, and not when they first use it. */
    readonly eager?: boolean;
    /** Those that run as a process or a thread of their own, by the name of their bundle. */
    readonly programs?: Readonly<Record<string, string>>;
    /** Scripts and styles for a web page. */
    readonly browser?: readonly string[];
  };
}

export interface Entry {
  readonly source: string;
  /** Its path under dist/lib, without an extension: `core/index`. */
  readonly name: string;
}

export interface Library extends Entry {
  /** What other workspaces import it as: `@hotato/core`. */
  readonly specifier: string;
  readonly isEager: boolean;
}

export interface Workspace {
  readonly name: string;
  readonly folder: string;
  /** The folder under dist/lib that its bundles go to. */
  readonly outFolder: string;
  readonly dependencies: readonly string[];
  readonly exported: readonly Library[];
  /** The exports that hold more than types. */
  readonly libraries: readonly Library[];
  readonly programs: readonly Entry[];
  readonly browserFiles: readonly string[];
}

interface RootManifest extends Record<'exports' | 'dependencies' | 'peerDependencies', object> {
  readonly workspaces: readonly string[];
}

/** The subpath at which a workspace offers helpers for tests. It is never shipped. */
const TESTING = './testing';

const readManifest = <T,>(folder: string): T => JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));

function readWorkspace(folder: string): Workspace {
  const { name, exports = {}, dependencies = {}, bundle = {} } = readManifest<Manifest>(folder);
  const outFolder = posix.basename(name);
  const toEntry = (file: string, source: string): Entry => ({
    name: posix.join(outFolder, file),
    source: posix.join(folder, source),
  });
  const exported = Object.entries(typeof exports === 'string' ? { '.': exports } : exports)
    .filter(([subpath]) => subpath !== TESTING)
    .flatMap(([subpath, target]) =>
      Object.entries(typeof target === 'string' ? { default: target } : target).map(([condition, source]) => ({
        ...toEntry(subpath === '.' ? 'index' : subpath, source),
        specifier: posix.join(name, subpath),
        isEager: subpath === '.' && bundle.eager === true,
        hasCode: condition !== 'types',
      })),
    );
  return {
    name,
    folder,
    outFolder,
    dependencies: Object.keys(dependencies),
    exported,
    libraries: exported.filter(({ hasCode }) => hasCode),
    programs: Object.entries(bundle.programs ?? {}).map(([file, source]) => toEntry(file, source)),
    browserFiles: (bundle.browser ?? []).map((source) => posix.join(folder, source)),
  };
}

export const ROOT_MANIFEST: RootManifest = readManifest('.');

export const WORKSPACES: readonly Workspace[] = globSync(
  ROOT_MANIFEST.workspaces.map((pattern) => `${pattern}/package.json`),
)
  .sort()
  .map((manifest) => readWorkspace(posix.dirname(manifest)));

export const LIBRARIES: readonly Library[] = WORKSPACES.flatMap(({ libraries }) => libraries);
