import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createRequire, Module } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { Script } from 'node:vm';

interface Compiled {
  readonly stamp: string;
  readonly script: Script;
}

/** V8 checks only the length of the source, and would run the code of another build. */
function stampFile(path: string): string {
  const { ino, size, mtimeMs, ctimeMs } = statSync(path);
  return `${[ino, size, mtimeMs, ctimeMs]}`.padEnd(96);
}

function readCode(path: string, stamp: string): Buffer | undefined {
  try {
    const saved = readFileSync(path);
    return saved.toString('latin1', 0, stamp.length) === stamp ? saved.subarray(stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

function saveCode(path: string, { stamp, script }: Compiled): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const draft = `${path}.${Math.random()}`;
    try {
      writeFileSync(draft, Buffer.concat([Buffer.from(stamp), script.createCachedData()]), { flag: 'wx' });
      renameSync(draft, path);
    } finally {
      // On a full disk, each run would leave one more.
      rmSync(draft, { force: true });
    }
  } catch {
    // An install that cannot be written to is only slower to start.
  }
}

/**
 * Requires a bundle and those that it requires, and keeps in `folder` what V8 compiles of them. Compiling is a third of
 * the time of a short command. This stands in for `module.enableCompileCache`, which Node 20 lacks.
 */
export function requireCached(entry: string, folder: string): unknown {
  const requireUsually = createRequire(entry);
  if (process.env.NODE_DISABLE_COMPILE_CACHE) return requireUsually(entry);
  const unsaved = new Map<string, Compiled>();
  // Only at the end does a script hold the functions that were called.
  process.on('exit', () => unsaved.forEach((compiled, path) => void saveCode(path, compiled)));

  function load(filename: string): unknown {
    const loaded = requireUsually.cache[filename];
    if (loaded) return loaded.exports;
    const home = dirname(filename);
    const path = join(folder, `${basename(home)}-${basename(filename)}.bin`);
    const stamp = stampFile(filename);
    const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
    const cachedData = readCode(path, stamp);
    const script = new Script(source, { filename, cachedData });
    if (!cachedData || script.cachedDataRejected) unsaved.set(path, { stamp, script });

    // A user's config that imports hotato must get these same modules.
    const module = Object.assign(new Module(filename), { filename, loaded: true });
    requireUsually.cache[filename] = module;
    const requireHere = (id: string): unknown => (id.startsWith('.') ? load(join(home, id)) : requireUsually(id));
    script.runInThisContext()(module.exports, requireHere, module, filename, home);
    return module.exports;
  }
  return load(entry);
}
