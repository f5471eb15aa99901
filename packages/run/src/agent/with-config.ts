import type { HotatoConfig } from '@hotato/api';
import { HotatoError, quoteCommand, unlessAborted } from '@hotato/base';
import type { Report } from '@hotato/findings';
import type { Transport } from '@hotato/live';
import type { TunedSettings } from '@hotato/tune';
import { DEFAULT_WAIT_SEC, type LiveRequest } from '../live-request.js';
import { findConfigIn, loadConfig } from './config-file.js';
import { createTransport } from './config-transport.js';
import { containConfig } from './contain.js';
import { type Server, withServer } from './server.js';

/** A config that has been read. */
export interface LoadedConfig {
  readonly file: string;
  readonly config: HotatoConfig;
  /** Gives the config's transport. Call it only once the server is up. */
  reach(settings: TunedSettings): Promise<Transport>;
}

/** Reads the config and gives it to `prepare`, which may refuse it. What that returns runs while the server is up. */
export async function withConfig<T extends Report>(
  { config: named, agentWait, spelt }: LiveRequest,
  prepare: (loaded: LoadedConfig) => () => Promise<T>,
  serverOptions: Pick<Server, 'withheld'> = {},
): Promise<T> {
  const file = named ?? findConfigIn('.');
  if (file === undefined)
    throw new HotatoError(
      'missing_input',
      `${spelt.agent} needs a hotato.config.ts, and ${process.cwd()} has none. Write one with ${quoteCommand('init')}, or name one with ${spelt.config}.`,
    );
  return containConfig(file, async (crash) => {
    const config = await unlessAborted(loadConfig(file), crash);
    const work = prepare({
      file,
      config,
      reach: (settings) => unlessAborted(createTransport(config, settings, file, crash), crash),
    });
    if (config.server) {
      const timeout = agentWait ?? config.server.timeout ?? DEFAULT_WAIT_SEC;
      const timeoutName = agentWait === undefined ? 'its "timeout"' : spelt.wait;
      return withServer({ ...config.server, ...serverOptions, configFile: file, timeout, timeoutName }, work);
    }
    if (agentWait === undefined) return work();
    throw new HotatoError(
      'usage_error',
      `${spelt.wait} has no port to wait for, since ${file} has no "server". Add one, or leave ${spelt.wait} out.`,
    );
  });
}
