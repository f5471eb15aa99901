import { HotatoError, wholeNumberBetween } from '@hotato/base';
import { type Command, InvalidArgumentError } from 'commander';
import { toNumberParser } from '../../flags/option.js';
import { addStoreFlags, type StoreFlags } from '../../flags/store.js';

export interface ServeFlags extends StoreFlags {
  readonly host: string;
  readonly port: number;
  readonly allowHost?: readonly string[];
  readonly token?: string;
  readonly tokenFile?: string;
  readonly reviewer?: string;
  readonly readOnly?: boolean;
  readonly demo?: boolean;
  readonly open: boolean;
  readonly format: 'text' | 'json';
}

const STORE_FLAGS = ['home', 'registry', 'workspace', 'database'] as const;

export function addServeFlags(command: Command): void {
  addStoreFlags(command)
    .option('--demo', 'show a workspace of synthesised calls, and leave yours alone')
    .option('--host <address>', 'the address to listen on', parseAddress, '127.0.0.1')
    .option('--port <number>', 'the port; 0 takes a free one', toNumberParser(wholeNumberBetween(0, 65_535)), 8321)
    .option('--allow-host <name>', 'a host name to answer to, as behind a proxy; repeatable', addHostName)
    .option(
      '--token-file <file>',
      'a file with the token that signs you in (default: $HOTATO_SERVE_TOKEN, or a token that hotato makes and keeps)',
    )
    .option('--token <token>', 'the token itself, which other users of the machine can see')
    .option('--reviewer <name>', 'who changes are recorded under, unless a browser has given a name')
    .option('--read-only', 'refuse every change')
    .option('--no-open', 'do not open a browser');
}

export function refuseConflicts(flags: ServeFlags): void {
  if (flags.token !== undefined && flags.tokenFile !== undefined)
    throw new HotatoError('mode_conflict', '--token and --token-file each give the token. Give only one.');
  const idle = flags.demo && STORE_FLAGS.find((name) => flags[name] !== undefined);
  if (idle)
    throw new HotatoError('mode_conflict', `--demo makes a workspace of its own. Leave out --${idle}, or --demo.`);
}

/** Node takes an empty one for every address, which an unset variable must not bring about. */
function parseAddress(text: string): string {
  const address = text.replace(/^\[(.*)\]$/, '$1').toLowerCase();
  if (/^([\w.-]+|[\da-f.]*(:[\da-f.]*){2,})$/.test(address)) return address;
  throw new InvalidArgumentError('It must be an address or a name with no port, such as 127.0.0.1 or 0.0.0.0.');
}

/** It takes a name, or the whole address as it is copied from a browser. */
function addHostName(text: string, earlier: readonly string[] = []): readonly string[] {
  const address = text.includes('://') ? text : `https://${text}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.pathname === '/' && /^[\w.:[\]-]+$/.test(url.host)) return [...earlier, url.host];
  throw new InvalidArgumentError('It must be one host name, with no wildcard and no path, such as hotato.example.com.');
}
