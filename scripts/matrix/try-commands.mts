import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { check, type Surroundings, shellIn, terminalIn } from './shell.mjs';

const BIN = 'node_modules/hotato/dist/lib/cli/bin.js';
const TOKEN = 'a-token-for-the-install-matrix-alone';
const AGENT = 'installed-agent';

/** Tries the commands that lean on the version of Node or on a native module: decoding threads, and the workspace. */
export async function tryCommands(folder: string, bins: readonly string[]): Promise<void> {
  const variables = { HOME: folder, USERPROFILE: folder, HOTATO_SERVE_TOKEN: TOKEN };
  const hotato = (command: string, text: string): void => {
    const output = check(shellIn(folder, bins, variables), `node ${BIN} ${command}`, 0, text);
    if (/\(node:\d+\)/.test(output)) throw new Error(`Node warns of \`hotato ${command}\`:\n${output}`);
  };
  mkdirSync(join(folder, 'calls'));
  for (const name of ['call.mp3', 'call.ogg']) copyFileSync(join('test/audio', name), join(folder, 'calls', name));

  hotato('scan calls --format json', '"scored_calls": 2');
  if (!existsSync(join(folder, 'node_modules/hotato/node_modules/.cache/compiled/scan')))
    throw new Error('`hotato scan` kept no compiled code.');
  hotato('scan calls --format json --out from-compiled-code', '"scored_calls": 2');

  hotato(`fleet ingest calls/call.mp3 --agent ${AGENT}`, '');
  const page = await fetchFirstPage(terminalIn(folder, bins, variables));
  if (!page.includes(AGENT)) throw new Error(`\`hotato serve\` does not show the call that was added:\n${page}`);
}

async function fetchFirstPage(terminal: Surroundings): Promise<string> {
  const server = spawn('node', [BIN, 'serve', '--port', '0', '--no-open'], { ...terminal, timeout: 120_000 });
  const [closed, log] = [once(server, 'close'), server.stderr.toArray()];
  try {
    for await (const line of createInterface(server.stdout)) {
      const [url] = /http:\/\/[\d.:]+/.exec(line) ?? [];
      if (url) return await (await fetch(`${url}/calls`, { headers: { authorization: `Bearer ${TOKEN}` } })).text();
    }
    throw new Error(`\`hotato serve\` ended before it listened:\n${(await log).join('')}`);
  } finally {
    server.kill();
    server.stdout.resume();
    await closed;
  }
}
