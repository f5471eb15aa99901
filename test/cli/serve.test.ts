import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, statSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { serve } from '@hotato/live/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { findBarriers, launchBrowser } from '../support/browser.js';
import { BIN, expectToFitSchema, folderWith, hotato, settingsOf, spawnHotato } from '../support/index.js';
import { PROGRAMS } from '../support/programs.js';
import { screen } from '../support/screen.js';

const TOKEN = 'f3b1c9d27e5a4086b1d2c3e4f5a69788';
const PATIENCE = { timeout: 60_000 };

/** Starts the packed build on a free port, with its store in `folder`. */
async function start(args, folder, env = {}) {
  const command = [BIN, 'serve', '--port', '0', '--registry', 'fleet', ...args];
  const child = spawn(process.execPath, command, settingsOf(folder, env));
  onTestFinished(() => child.kill('SIGKILL'));
  const [printed, closed] = [{ stdout: '', stderr: '' }, once(child, 'close')];
  for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (printed[name] += text));
  const url = await vi.waitUntil(() => /http:\/\/[\d.:]+/.exec(printed.stdout)?.[0], PATIENCE);
  return {
    url,
    ask: (path, token, init) => fetch(url + path, { headers: { authorization: `Bearer ${token}` }, ...init }),
    async stop(signal) {
      child.kill(signal);
      return { status: (await closed)[0], ...printed };
    },
  };
}

describe.skipIf(process.platform === 'win32')('a running server', () => {
  test('keeps a private token, gives it to no log and no browser, and stops on Ctrl-C with a request open', async () => {
    const opener = '#!/bin/sh\necho "$1" > opening && mv opening opened';
    const folder = folderWith({ 'bin/xdg-open': opener, 'bin/open': opener });
    for (const name of ['xdg-open', 'open']) chmodSync(join(folder, 'bin', name), 0o755);
    const server = await start([], folder, { PATH: `${join(folder, 'bin')}${delimiter}${process.env.PATH}` });
    const tokenFile = join(folder, 'fleet/tokens/default');
    const token = readFileSync(tokenFile, 'utf8').trim();
    expect([statSync(tokenFile).mode & 0o777, token.length]).toEqual([0o600, 43]);

    await vi.waitUntil(() => existsSync(join(folder, 'opened')), PATIENCE);
    const link = readFileSync(join(folder, 'opened'), 'utf8').trim();
    expect(link).not.toContain(token);
    expect((await fetch(link, { redirect: 'manual' })).headers.get('set-cookie')).toContain('hotato_session');
    expect((await fetch(link)).status).toBe(401);
    await fetch(`${server.url}/activity?token=${token}`, { redirect: 'manual' });
    expect((await server.ask('/activity', token)).status).toBe(200);

    const stalled = connect(new URL(server.url).port, '127.0.0.1').on('error', () => {});
    await once(stalled, 'connect');
    stalled.write('GET / HTTP/1.1\r\n');
    const shown = screen(await server.stop('SIGINT'));
    expect(
      shown
        .replaceAll(folder, '.')
        .replace(server.url, '<url>')
        .replace(/ \d+ ms/g, ''),
    ).toMatchInlineSnapshot(`
      "Serving the workspace "default" of ./fleet/workspace.sqlite at <url>
      Its token is in ./fleet/tokens/default
      Press Ctrl-C to stop.
      [stderr] <time> GET / 303
      [stderr] <time> GET / 401
      [stderr] <time> GET /activity 303
      [stderr] <time> GET /activity 200
      [exit 0]"
    `);

    chmodSync(tokenFile, 0o644);
    const again = await start(['--no-open', '--read-only', '--format', 'json'], folder);
    expect(statSync(tokenFile).mode & 0o777).toBe(0o600);
    expect((await again.ask('/activity', token)).status).toBe(200);
    expect((await again.ask('/reviewer', token, { method: 'POST', body: '{"name":"Dana"}' })).status).toBe(403);
    const { status, stdout } = await again.stop('SIGTERM');
    expect([status, JSON.parse(stdout)]).toMatchObject([0, { url: again.url, token_file: tokenFile, read_only: true }]);
    expectToFitSchema(JSON.parse(stdout), 'serve');
  });

  test('stops while it waits for a database that never answers', async () => {
    const silent = createServer((socket) => socket.on('error', () => {}).resume()).listen(0, '127.0.0.1');
    await once(silent, 'listening');
    onTestFinished(() => silent.close());
    const command = [BIN, 'serve', '--home', 'fleet', '--database', `postgres://127.0.0.1:${silent.address().port}/db`];
    const child = spawn(process.execPath, command, settingsOf(folderWith()));
    await once(silent, 'connection');
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([0, null]);
  });

  test.runIf(PROGRAMS.chromium)('lets a browser sign in with a given token, give a name and sign out', async () => {
    const folder = folderWith({ 'token.txt': `\ufeff${TOKEN}\r\n` });
    chmodSync(join(folder, 'token.txt'), 0o644);
    const server = await start(['--no-open', '--token-file', 'token.txt', '--reviewer', 'Sam'], folder);
    await using browser = await launchBrowser();
    const page = await browser.newPage();
    await page.goto(`${server.url}/activity?subject=default`);
    expect(await findBarriers(page)).toEqual([]);
    await page.getByLabel('Token').fill(TOKEN);
    await page.keyboard.press('Enter');
    await page.locator('summary', { hasText: 'Sam' }).click();
    await page.getByLabel('Your name').fill('Dana');
    await page.keyboard.press('Enter');
    await page.locator('summary', { hasText: 'Dana' }).click();
    expect([page.url(), await page.evaluate('document.cookie')]).toEqual([
      `${server.url}/activity?subject=default`,
      '',
    ]);
    await page.getByRole('button', { name: 'Sign out' }).click();
    await page.getByRole('heading', { name: 'Sign in' }).waitFor();
    expect(existsSync(join(folder, 'fleet/tokens'))).toBe(false);
    expect((await server.stop('SIGTERM')).stderr).toContain('may be able to read token.txt');
  });
});

test('a port that is taken exits 2', async () => {
  await using taken = await serve(() => {});
  const { port } = new URL(taken.url);
  const run = await spawnHotato(`serve --no-open --home fleet --port ${port}`, folderWith());
  expect(screen(run).replace(port, '<port>')).toMatchInlineSnapshot(`
    "[stderr] hotato: Port <port> is taken. Stop what is using it, or give another with --port.
    [exit 2]"
  `);
});

test('what would be unsafe or unclear is refused before anything is made', async () => {
  const folder = folderWith({ 'empty.txt': '\n', 'two.txt': `${TOKEN}\n${TOKEN}` });
  const refuse = async (args, env = {}) => {
    const run = await hotato(['serve', '--no-open', '--port', '0', ...args], folder, {
      HOTATO_FLEET_HOME: 'fleet',
      ...env,
    });
    expect(run.status).toBe(2);
    return run.stderr.replaceAll(folder, '.').trim();
  };
  expect([
    await refuse(['--token', '']),
    await refuse(['--token', 'hunter2']),
    await refuse(['--token', 'password1password1password1']),
    await refuse([], { HOTATO_SERVE_TOKEN: '' }),
    await refuse(['--token-file', 'empty.txt']),
    await refuse(['--token-file', 'two.txt']),
    await refuse(['--token-file', 'missing.txt']),
    await refuse(['--token', TOKEN, '--token-file', 'two.txt']),
    await refuse(['--host', '']),
    await refuse(['--host', 'localhost:8321']),
    await refuse(['--allow-host', '*']),
    await refuse(['--reviewer', ' ']),
    await refuse(['--demo', '-w', 'mine']),
    await refuse(['-w', 'misspelt']),
    await refuse(['--read-only']),
  ]).toMatchInlineSnapshot(`
    [
      "hotato: The token in --token is empty. Give a random one, such as "openssl rand -hex 32" prints, or give none and hotato will make one.",
      "hotato: The token in --token is too easy to guess: it needs at least 20 characters. Give a random one, such as "openssl rand -hex 32" prints, or give none and hotato will make one.",
      "hotato: The token in --token is too easy to guess: it repeats itself. Give a random one, such as "openssl rand -hex 32" prints, or give none and hotato will make one.",
      "hotato: The token in HOTATO_SERVE_TOKEN is empty. Give a random one, such as "openssl rand -hex 32" prints, or give none and hotato will make one.",
      "hotato: The token in empty.txt is empty. Give a random one, such as "openssl rand -hex 32" prints, or give none and hotato will make one.",
      "hotato: The token in two.txt has a space, a line break or a character that is not ASCII. Give a random one, such as "openssl rand -hex 32" prints, or give none and hotato will make one.",
      "hotato: missing.txt does not exist. Check the path; a relative one starts from ..",
      "hotato: --token and --token-file each give the token. Give only one.",
      "hotato: --host cannot be "". It must be an address or a name with no port, such as 127.0.0.1 or 0.0.0.0. Add --help to see the usage.",
      "hotato: --host cannot be [hidden, in case it is a secret]. It must be an address or a name with no port, such as 127.0.0.1 or 0.0.0.0. Add --help to see the usage.",
      "hotato: --allow-host cannot be [hidden, in case it is a secret]. It must be one host name, with no wildcard and no path, such as hotato.example.com. Add --help to see the usage.",
      "hotato: The name of a reviewer must be one line of 1 to 200 characters.",
      "hotato: --demo makes a workspace of its own. Leave out --workspace, or --demo.",
      "hotato: There is no workspace in ./fleet. To start one, run: hotato fleet init -w misspelt",
      "hotato: There is no workspace in ./fleet. To start one, run: hotato fleet init",
    ]
  `);
  expect(existsSync(join(folder, 'fleet'))).toBe(false);
});
