import { readDottedPath } from '@hotato/base';
import type { SettingValue } from '@hotato/core';
import { type AgentApi, type GivenAccess, readAgent, resolveAccess, VENDORS } from '@hotato/platforms';
import { PROFILES } from '../stacks/index.js';
import {
  describeMisfit,
  type HostedStack,
  type Inspection,
  listKnownSettings,
  type SettingReading,
} from './inspection.js';

const LATEST_VERSION = "This is the agent's latest version, which may be a draft that no number uses yet.";

/** Makes one GET, and no other request. */
export async function inspectHosted(stack: HostedStack, id: string, given: GivenAccess): Promise<Inspection> {
  const vendor = VENDORS[stack];
  const api = vendor.agents as AgentApi;
  const config = await readAgent(resolveAccess(vendor, given), api, id);
  const read = (path: string, describe: (value: unknown) => string | undefined): [string, SettingReading] => {
    const value = readDottedPath(config, path) ?? undefined;
    if (value === undefined) return [path, { name: path, state: 'unset' }];
    const why = describe(value);
    return [
      path,
      why ? { name: path, state: 'unknown', why } : { name: path, state: 'set', value: value as SettingValue },
    ];
  };
  return {
    stack,
    target: { [`${api.noun}_id`]: id },
    method: `GET ${api.read}/${id}`,
    readings: Object.fromEntries([
      ...listKnownSettings(stack).map((setting) => read(setting.path, (value) => describeMisfit(setting, value))),
      ...(PROFILES[stack].lists ?? []).map((path) => read(path, describeNonList)),
    ]),
    config,
    notes: config.is_published === false ? [LATEST_VERSION] : [],
  };
}

const describeNonList = (value: unknown): string | undefined =>
  Array.isArray(value) && value.every((item) => typeof item === 'string') ? undefined : 'is not a list of words';
