import { isDeepStrictEqual } from 'node:util';
import { HotatoError, isRecord, readDottedPath } from '@hotato/base';
import { overrideSettings } from '@hotato/core';
import { type AgentConfig, createCopy, type GivenAccess, readAgent, resolveAccess } from '@hotato/platforms';
import { findSetting, toValues } from '../patch/check.js';
import type { CloneOrder } from './order.js';

/** Reads the original, and makes one new agent. It gives the new one's id. */
export async function cloneAgent(order: CloneOrder, name: string, given: GivenAccess): Promise<string> {
  const { vendor, api, sourceId, changes, path } = order;
  const access = resolveAccess(vendor, given);
  const original = await readAgent(access, api, sourceId);
  const changed = overrideSettings(original, toValues(changes));
  const moved = findMoved(order, original, changed);
  if (moved !== undefined)
    throw new HotatoError(
      'invalid_file',
      `${path} is out of date: the ${api.noun}'s ${moved} is not what the plan saw. No copy was made. Plan again.`,
    );
  if (original[api.copy.nameKey] === name)
    throw new HotatoError(
      'usage_error',
      `The original is called "${name}" too, and the two could be confused. No copy was made. Choose another --name.`,
    );
  return createCopy(access, api, { ...original, ...changed }, name);
}

/** The first setting, or object of settings, that has changed since the plan. */
function findMoved(
  { patch, changes, mergePatch }: CloneOrder,
  original: AgentConfig,
  changed: AgentConfig,
): string | undefined {
  const setting = changes.find(
    ({ field, from }) =>
      from !== null && from !== (readDottedPath(original, field) ?? findSetting(patch.stack, field)?.default),
  );
  // A whole plan that lacks a new key would drop it, when it is later sent to the original.
  const agrees = patch.artifact?.whole_plans ? isDeepStrictEqual : isPartOf;
  return setting?.field ?? Object.keys(mergePatch).find((key) => !agrees(mergePatch[key], changed[key]));
}

const isPartOf = (part: unknown, whole: unknown): boolean =>
  isRecord(part) && isRecord(whole)
    ? Object.keys(part).every((key) => isPartOf(part[key], whole[key]))
    : isDeepStrictEqual(part, whole);
