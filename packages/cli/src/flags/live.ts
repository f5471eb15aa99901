import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { checkValue, FUNCTION, HotatoError, quoteCommand } from '@hotato/base';
import type { Call } from '@hotato/core';
import type { SpeakLine } from '@hotato/live';
import { LIVE } from '@hotato/report';
import { LIVE_SETTINGS, type LiveRequest, type LiveSetting, readLiveRequest, SCENARIO_SETTINGS } from '@hotato/run';
import type { TestRunJson } from '@hotato/schema';
import type { Command } from 'commander';

export type LiveFlags = {
  readonly [Key in (typeof LIVE_SETTINGS)[LiveSetting]['key']]?: Key extends 'live' ? true : string;
};

export interface ScenarioFlags extends Pick<LiveFlags, (typeof LIVE_SETTINGS)[ScenarioSetting]['key']> {
  readonly speak?: string;
}

type ScenarioSetting = (typeof SCENARIO_SETTINGS)[number];

const ALL = Object.keys(LIVE_SETTINGS) as LiveSetting[];
const noteStandIns = (): string =>
  `The caller's lines were clips from the voice bank, not the script's words, so only timing is judged. To have those spoken, run ${quoteCommand('speech install')}.`;

export function addLiveFlags(command: Command, names: readonly LiveSetting[] = ALL): Command {
  command.optionsGroup('Live flags:');
  for (const name of names) {
    const { value, help } = LIVE_SETTINGS[name];
    command.option(value ? `--${name} <${value}>` : `--${name}`, help);
  }
  return command.optionsGroup('');
}

export const liveRequestFrom = (flags: LiveFlags, names: readonly LiveSetting[] = ALL): LiveRequest | undefined =>
  readLiveRequest(
    (name) => (names.includes(name) ? flags[LIVE_SETTINGS[name].key]?.toString() : undefined),
    (name) => `--${name}`,
  );

export const isLive = ({ live, config, agentUrl }: ScenarioFlags): boolean =>
  (live ?? config ?? agentUrl) !== undefined;

export const addScenarioFlags = (command: Command): Command =>
  addLiveFlags(command, SCENARIO_SETTINGS)
    .optionsGroup('Live flags:')
    .option(
      '--speak <module>',
      "a JavaScript module whose default export speaks the script's text, in place of the built-in voice",
    )
    .optionsGroup('');

export const scenarioRequestFrom = (flags: ScenarioFlags): LiveRequest | undefined =>
  liveRequestFrom(flags, SCENARIO_SETTINGS);

export function speakFrom(flags: ScenarioFlags): SpeakLine | undefined {
  if (flags.speak === undefined) return undefined;
  if (isLive(flags)) return loadSpeak(flags.speak);
  throw new HotatoError('usage_error', '--speak is for live calls. Add --agent-url or --live, or leave it out.');
}

const hasStandIns = (calls: readonly Call[]): boolean => calls.some(({ live }) => live?.hasStandIns);

/** What the results of a played scenario say about themselves. */
export function describeLive(flags: ScenarioFlags, calls: readonly Call[]): string | undefined {
  if (!isLive(flags)) return undefined;
  return hasStandIns(calls) ? `${LIVE}\n${noteStandIns()}` : LIVE;
}

export const toLiveJson = (flags: ScenarioFlags, calls: readonly Call[]): Pick<TestRunJson, 'evidence' | 'notice'> =>
  isLive(flags) ? { evidence: 'live', ...(hasStandIns(calls) && { notice: noteStandIns() }) } : {};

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
