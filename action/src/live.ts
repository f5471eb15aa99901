import { checkValue, numberBetween, parseDecimal } from '@hotato/base';
import { type ReplaySettings, waitForPort } from '@hotato/live';
import { LIVE_SETTINGS, readLiveRequest, replaySettingsOf } from '@hotato/run';
import { textOf } from './inputs.js';

const DEFAULT_WAIT = '60';

/** What each source that can call the agent reads. */
export const LIVE_INPUTS: readonly string[] = [...Object.keys(LIVE_SETTINGS), 'agent-wait'];

export const isLive = (): boolean => textOf('agent-url') !== undefined;

/** Undefined if no agent is named. Otherwise it waits until the agent's port is open. */
export async function reachAgent(): Promise<ReplaySettings | undefined> {
  const request = readLiveRequest(textOf, (name) => `"${name}"`);
  if (!request) return undefined;
  const wait = textOf('agent-wait') ?? DEFAULT_WAIT;
  checkValue('"agent-wait"', parseDecimal(wait) ?? wait, numberBetween(0, 1800, 'a number of seconds up to 1800'));
  const settings = replaySettingsOf(request);
  await waitForPort(request.agentUrl, Number(wait));
  return settings;
}
