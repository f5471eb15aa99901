import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { exitWhenPrinted, isLoopback, oneLine, reportProgress, stopProgress } from '@hotato/base';
import { HEADER } from '@hotato/report';
import { checkName, resolveSettings, type Store, type StoreSettings, withStore } from '@hotato/workspace';
import { withDemo } from '@hotato/workspace/demo';
import { Credentials, createApp, listen, TICKET_MINUTES, toUrlHost } from '@hotato/workspace/server';
import type { CommandDefinition } from '../../command.js';
import { storeFrom } from '../../flags/store.js';
import { addServeFlags, refuseConflicts, type ServeFlags } from './flags.js';
import { type AccessToken, readGivenToken, readKeptToken } from './token.js';

const STOP_WITHIN_MS = 2000;
const EXPOSED =
  "Other machines may be able to reach this server, and it speaks plain HTTP: the token and callers' voices would cross the network unencrypted. Put it behind a proxy with HTTPS, or leave out --host.";

export const serve: CommandDefinition<ServeFlags> = {
  name: 'serve',
  summary: "review your team's calls and releases in a browser",
  details:
    'It serves the workspace, and opens a browser that is signed in. Add calls to the workspace with "fleet ingest".',
  examples: ['serve --demo', 'serve --port 9000 --no-open'],
  exitCodes: { 0: 'stopped by Ctrl-C or SIGTERM', 2: 'bad input, or the port is taken' },
  schema: 'serve.schema.json',
  configure: addServeFlags,
  async run(flags) {
    refuseConflicts(flags);
    const token = readGivenToken(flags);
    const reviewer = flags.reviewer === undefined ? undefined : checkName('a reviewer', flags.reviewer);
    const stop = listenForStop();
    const host = (store: Store): Promise<void> =>
      serveUntil(stop, store, token ?? readKeptToken(store), { ...flags, reviewer });
    // A misspelt -w must not pass for an empty workspace.
    const create = !flags.readOnly && (flags.workspace ?? 'default') === 'default';
    if (flags.demo) reportProgress("Making the demo's calls, and judging them", { willBlock: true });
    await (flags.demo ? withDemo(host) : withStore({ ...withWholePath(storeFrom(flags)), create }, host));
    // It said all that it has to say when it started.
    exitWhenPrinted();
    return new Promise(() => undefined);
  },
};

/** Pages print commands with it, which may be pasted in any folder. */
const withWholePath = (settings: StoreSettings): StoreSettings => ({
  ...settings,
  home: settings.home && resolveSettings(settings).home,
});

/** The listeners stay, since npm passes on a Ctrl-C that this process has had from the terminal too. */
function listenForStop(): AbortSignal {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.abort());
  // A database that does not answer must not keep the process alive. It rolls back whatever was under way.
  stop.signal.addEventListener('abort', () => setTimeout(() => process.exit(0), STOP_WITHIN_MS));
  return stop.signal;
}

async function serveUntil(stop: AbortSignal, store: Store, token: AccessToken, flags: ServeFlags): Promise<void> {
  const [keys, address] = [new Credentials(token.secret), `http://${toUrlHost(flags.host)}`];
  const isExposed = !(URL.canParse(address) && isLoopback(new URL(address)));
  const app = createApp({
    store,
    keys,
    isExposed,
    allowedHosts: [...(flags.allowHost ?? []), ...(isExposed ? [`${toUrlHost(flags.host)}:${flags.port}`] : [])],
    reviewer: flags.reviewer,
    isReadOnly: flags.readOnly,
    isDemo: flags.demo,
    log: console.error,
  });
  const { url, close } = await listen(app, flags.host, flags.port);
  stopProgress();
  if (stop.aborted) return close();
  const makeLink = (): string => `${url}/?ticket=${keys.issueTicket()}`;
  for (const warning of [isExposed && EXPOSED, token.warning])
    if (warning) console.error(`hotato: warning: ${oneLine(warning)}`);
  if (flags.format === 'json') console.log(JSON.stringify(toJson(url, store, token, flags), null, 2));
  // Output that is not a terminal may be a log, so it gets no link that signs in.
  else console.log(describeStart(url, store, token, flags, process.stdout.isTTY ? makeLink() : undefined));
  if (flags.open) openBrowser(makeLink());
  await once(stop, 'abort');
  await close();
}

const toJson = (
  url: string,
  { workspace, home }: Store,
  token: AccessToken,
  { readOnly, demo }: ServeFlags,
): object => ({
  ...HEADER,
  kind: 'serve',
  url,
  workspace_id: workspace,
  home,
  token_file: token.isInFile ? token.source : null,
  read_only: readOnly === true,
  demo: demo === true,
});

function describeStart(url: string, store: Store, token: AccessToken, flags: ServeFlags, link?: string): string {
  const subject = flags.demo ? 'a demo workspace' : `the workspace "${store.workspace}" of ${store.location}`;
  return [
    `Serving ${subject}${flags.readOnly ? ', read-only,' : ''} at ${url}`,
    `Its token is in ${token.source}`,
    link && `This link signs you in once, within ${TICKET_MINUTES} minutes: ${link}`,
    'Press Ctrl-C to stop.',
  ]
    .flatMap((line) => (line ? oneLine(line) : []))
    .join('\n');
}

const OPENERS: Partial<Record<NodeJS.Platform, readonly [string, ...string[]]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/** The address shows in the list of processes, so it must not hold the token. Where there is no browser, nothing happens. */
function openBrowser(address: string): void {
  const [program, ...args] = OPENERS[process.platform] ?? ['xdg-open'];
  const { HOTATO_SERVE_TOKEN, HOTATO_DATABASE_URL, PGPASSWORD, ...env } = process.env;
  spawn(program, [...args, address], { stdio: 'ignore', detached: true, env })
    .on('error', () => {})
    .unref();
}
