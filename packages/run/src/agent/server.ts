import { dirname, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { ServerOptions } from '@hotato/api';
import { exists, HotatoError, isFolder, oneLine, tally } from '@hotato/base';
import type { Report } from '@hotato/findings';
import { isPortOpen } from '@hotato/live';
import { type ProcessTree, startProcessTree } from './process-tree.js';
import { ServerLog } from './server-log.js';

const RETRY_MS = 100;

/** A server as a config and its reader have asked for it. */
export interface Server extends ServerOptions {
  readonly configFile: string;
  readonly timeout: number;
  /** What the user would change to wait longer. */
  readonly timeoutName: string;
  /** The names of variables in this process that the server must not get. */
  readonly withheld?: RegExp;
}

/** Starts the server, runs `work` once it listens, and stops it whatever happens. */
export async function withServer<T extends Report>(server: Server, work: () => Promise<T>): Promise<T> {
  const { command, port, configFile } = server;
  const cwd = findFolder(server);
  if (await isListening(server)) return reuse(server, work);

  const [log, env] = [new ServerLog(), createEnvironment(server)];
  console.error(oneLine(`hotato: Starting the server of ${configFile}, and waiting for port ${port}.`));
  const tree = startProcessTree(command, { cwd, env, onOutput: (text) => log.add(text) });
  let isLogWanted = true;
  try {
    await waitUntilListening(tree, server);
    const report = await work().finally(() => refuseDeadServer(tree, server));
    isLogWanted = !isClean(report);
    return report;
  } finally {
    // What a server says as it is being stopped would only mislead. One that ended by itself is heard out.
    if (tree.ending) await tree.stop();
    const shown = isLogWanted && log.render({ ...process.env, ...env });
    await tree.stop();
    if (shown) console.error(shown);
  }
}

const isClean = ({ findings, errors = [] }: Report): boolean =>
  errors.length === 0 && tally(findings).counts.pass === findings.length;

function reuse<T>({ port, configFile, reuseExisting }: Server, work: () => Promise<T>): Promise<T> {
  if (!reuseExisting)
    throw new HotatoError(
      'backend_unavailable',
      `Something already listens on port ${port}, and it may be running old code. Stop it or, to call it as it is, set "reuseExisting: true" in the server of ${configFile}.`,
    );
  console.error(`hotato: Calling the server that already listens on port ${port}.`);
  return work();
}

function findFolder({ configFile, cwd = '.' }: Server): string {
  const folder = resolve(dirname(configFile), cwd);
  if (exists(folder) && isFolder(folder)) return folder;
  throw new HotatoError(
    'file_not_found',
    `The server of ${configFile} cannot start in ${cwd}, which is no folder. Check "cwd"; it counts from the config's folder.`,
  );
}

function createEnvironment({ env, withheld }: Server): NodeJS.ProcessEnv {
  // Python holds back what it prints to a pipe, and loses it when it is stopped.
  const merged = Object.entries({ PYTHONUNBUFFERED: '1', ...process.env, ...env });
  // Filtered last, since a config may spread process.env into its own.
  return Object.fromEntries(merged.filter(([name, value]) => !(withheld?.test(name) && value === process.env[name])));
}

/** A server that is told to listen on "localhost" may take either address. */
const isListening = async ({ port, protocol }: Server): Promise<boolean> =>
  (await isPortOpen({ host: '127.0.0.1', port, protocol })) || isPortOpen({ host: '::1', port, protocol });

async function waitUntilListening(tree: ProcessTree, server: Server): Promise<void> {
  const { port, configFile, timeout, timeoutName } = server;
  for (const deadline = Date.now() + 1000 * timeout; ; await setTimeout(RETRY_MS)) {
    const isOpen = await isListening(server);
    if (tree.ending)
      throw new HotatoError(
        'backend_unavailable',
        `The server of ${configFile} ended with ${tree.ending} before the first call. See its log, and check that "command" starts it and keeps running.`,
      );
    if (isOpen) return;
    if (Date.now() >= deadline)
      throw new HotatoError(
        'backend_unavailable',
        `The server of ${configFile} did not listen on port ${port} within ${timeout} s. Compare "port" with its log, or raise ${timeoutName}.`,
      );
  }
}

/** An agent that dies falls silent, which can look like a yield. A watcher such as nodemon outlives it, so the port is tried too. */
async function refuseDeadServer(tree: ProcessTree, server: Server): Promise<void> {
  const { port, configFile } = server;
  if ((await isListening(server)) && !tree.ending) return;
  const fate = tree.ending ? `ended with ${tree.ending}` : `stopped listening on port ${port}`;
  throw new HotatoError(
    'backend_unavailable',
    `The server of ${configFile} ${fate} during the calls, so the run has no verdict. See its log for the cause.`,
  );
}
