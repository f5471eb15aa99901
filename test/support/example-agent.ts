import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { example, spawnHotato } from './index.js';

/** Starts a copy of the example agent for the length of a test. */
export async function startAgent({ onTestFinished }, env = {}) {
  const cwd = example('twilio-agent');
  const server = spawn(process.execPath, ['server.js'], { cwd, env: { PORT: '0', ...env } });
  onTestFinished(() => server.kill());
  const [url] = /ws:\S+/.exec(await once(server.stdout, 'data'));
  const hotato = (command) => spawnHotato(`${command} --agent-url ${url}`, cwd);
  return { cwd, url, hotato };
}
