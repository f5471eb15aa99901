import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { checkValue, FUNCTION, HotatoError } from '@hotato/base';
import type { ReplaySettings, SpeakLine } from '@hotato/live';
import { LIVE } from '@hotato/report';
import { LIVE_SETTINGS, type LiveSetting, type RunOptions, readLiveRequest, replaySettingsOf } from '@hotato/run';
import type { TestRunJson } from '@hotato/schema';
import type { Command } from 'commander';

export type LiveFlags = { readonly [Key in (typeof LIVE_SETTINGS)[LiveSetting]['key']]?: string };

export interface ScenarioFlags extends Pick<LiveFlags, 'agentUrl' | 'transport' | 'concurrency' | 'timeout'> {
  readonly speak?: string;
}

const ALL = Object.keys(LIVE_SETTINGS) as LiveSetting[];
const FOR_SCENARIOS: readonly LiveSetting[] = ['agent-url', 'transport', 'concurrency', 'timeout'];
const STAND_IN =
  "The caller's lines were clips from the voice bank, not the script's words. To have those spoken, add --speak.";

export function addLiveFlags(command: Command, names: readonly LiveSetting[] = ALL): Command {
  for (const name of names) command.option(`--${name} <${LIVE_SETTINGS[name].value}>`, LIVE_SETTINGS[name].help);
  return command;
}

export function replayFrom(flags: LiveFlags): ReplaySettings | undefined {
  const request = readLiveRequest(
    (name) => flags[LIVE_SETTINGS[name].key],
    (name) => `--${name}`,
  );
  return request && replaySettingsOf(request);
}

export const addScenarioFlags = (command: Command): Command =>
  addLiveFlags(command, FOR_SCENARIOS).option(
    '--speak <module>',
    "a JavaScript module whose default export turns the script's text into audio",
  );

export function scenarioSettingsFrom(flags: ScenarioFlags): RunOptions['live'] {
  const { agentUrl, transport, concurrency, timeout, speak } = flags;
  const live = replayFrom({ agentUrl, transport, concurrency, timeout });
  if (speak === undefined) return live;
  if (!live) throw new HotatoError('usage_error', '--speak is for live calls. Add --agent-url, or leave it out.');
  return { ...live, speak: loadSpeak(speak) };
}

/** What the results of a played scenario say about themselves. */
export const describeLive = ({ agentUrl, speak }: ScenarioFlags): string | undefined =>
  agentUrl && (speak === undefined ? `${LIVE}\n${STAND_IN}` : LIVE);

export const toLiveJson = ({ agentUrl, speak }: ScenarioFlags): Pick<TestRunJson, 'evidence' | 'notice'> =>
  agentUrl === undefined ? {} : { evidence: 'live', ...(speak === undefined && { notice: STAND_IN }) };

function loadSpeak(path: string): SpeakLine {
  const blame = (what: string, error: unknown): HotatoError =>
    new HotatoError(
      'invalid_file',
      `${path} ${what}: ${String((error as Error)?.message ?? error).split('\n')[0]}. Check --speak.`,
    );
  let speak: SpeakLine;
  try {
    const loaded = createRequire(resolve(path))(resolve(path));
    speak = loaded.default ?? loaded;
  } catch (error) {
    throw blame('cannot be loaded', error);
  }
  checkValue(`The default export of ${path}`, speak, FUNCTION);
  return async (...args) => {
    try {
      return await speak(...args);
    } catch (error) {
      throw blame('threw an error', error);
    }
  };
}
