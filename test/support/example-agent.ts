import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { example, settingsOf, spawnHotato } from './index.js';

/** Starts a copy of an example agent for the length of a test. */
export async function startAgent({ onTestFinished }, env = {}, name = 'twilio-agent') {
  const cwd = example(name);
  const server = spawn(process.execPath, ['server.js'], settingsOf(cwd, { PORT: '0', ...env }));
  onTestFinished(() => server.kill());
  const [url] = /ws:\S+/.exec(await once(server.stdout, 'data'));
  const hotato = (command) => spawnHotato(`${command} --agent-url ${url}`, cwd);
  return { cwd, url, hotato };
}
