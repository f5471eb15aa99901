import { HotatoError } from '@hotato/base';
import type { Setting } from '@hotato/core';
import {
  describeMisfit,
  type Inspection,
  listKnownSettings,
  type SettingReading,
  type SourceStack,
} from '../inspect/inspection.js';
import { livekit } from './livekit.js';
import { type ParsedSource, parseSource } from './parse.js';
import { pipecat } from './pipecat.js';
import type { SettingInSource, SourceReader } from './sighting.js';

const READERS: Readonly<Record<SourceStack, SourceReader>> = { livekit, pipecat };

/** Parses an agent's source, and never runs it. */
export function inspectSource(stack: SourceStack, path: string): Inspection {
  try {
    const [source, reader] = [parseSource(path), READERS[stack]];
    const sightings = listKnownSettings(stack).map((setting) => [setting, reader.read(source, setting)] as const);
    return {
      stack,
      target: { config_path: path },
      method: `${path} was parsed, and not run.`,
      language: source.language,
      readings: Object.fromEntries(
        sightings.map(([setting, each]) => [setting.path, toReading(source, setting, each)]),
      ),
      strategies: reader.listStrategies?.(source),
      notes: sightings.flatMap(([, { note }]) => note ?? []),
    };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new HotatoError(
      'input_too_deeply_nested',
      `${path} is nested too deeply to be read. Check that it is the agent's source file.`,
    );
  }
}

function toReading(
  source: ParsedSource,
  setting: Setting,
  { name, spelling, found, call }: SettingInSource,
): SettingReading {
  const line = found.state === 'set' ? found.line : call && source.findLine(call.at);
  const place = { name, spelling, line };
  if (found.state !== 'set') return { ...place, ...found };
  const misfit = describeMisfit(setting, found.value);
  if (misfit) return { ...place, state: 'unknown', why: `${misfit}, on line ${line}` };
  return { ...place, state: 'set', value: found.value as NonNullable<typeof found.value> };
}
