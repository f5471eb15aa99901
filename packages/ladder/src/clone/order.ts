import { HotatoError, quoteCommand, readDottedPath } from '@hotato/base';
import { overrideSettings } from '@hotato/core';
import { type AgentApi, type CopyApi, checkAgentId, VENDORS, type Vendor } from '@hotato/platforms';
import type { ChangeJson, PatchFile } from '@hotato/schema';
import { isHosted, isInSource, nameAgentFlag } from '../inspect/inspection.js';
import { findFault, toValues } from '../patch/check.js';

/** A patch that has been checked, and can be made in a copy. */
export interface CloneOrder {
  readonly patch: PatchFile;
  readonly path: string;
  readonly vendor: Vendor;
  readonly api: AgentApi & { readonly copy: CopyApi };
  readonly sourceId: string;
  readonly changes: readonly ChangeJson[];
  readonly mergePatch: Readonly<Record<string, unknown>>;
}

/** Of the endpoint in a patch, only the id is used. Where requests go is never the file's to say. */
export function toCloneOrder(patch: PatchFile, path: string): CloneOrder {
  const { stack, artifact, target, change } = patch;
  const refuse = (fault: string): HotatoError => new HotatoError('invalid_file', `${path}: ${fault}`);
  const vendor = isHosted(stack) ? VENDORS[stack] : undefined;
  const api = vendor?.agents;
  if (!isHosted(stack) || !vendor || !api?.copy) {
    const instead = isInSource(stack) ? 'Make the edit on a branch of its source.' : 'Make the change by hand.';
    throw refuse(`only an agent on Vapi or Retell can be copied, and this patch is for ${stack}. ${instead}`);
  }
  const changes = patch.changes ?? (change ? [change] : []);
  if (changes.length === 0) throw refuse('this patch changes nothing, since its plan proposed no change.');
  const planAgain = `Plan again with ${nameAgentFlag(stack)}.`;
  const fault = changes.map((each) => findFault(stack, each)).find(Boolean);
  if (fault) throw refuse(`${fault} ${planAgain}`);

  const { endpoint, merge_patch: written } = artifact ?? {};
  const inUrl = endpoint?.id_resolved ? endpoint.url.split('/').at(-1) : undefined;
  const id = target?.assistant_id ?? target?.agent_id ?? inUrl;
  if (id === undefined) throw refuse(`this patch names no ${api.noun} to copy. ${planAgain}`);
  const changed = overrideSettings({}, toValues(changes));
  const mergePatch = written ?? changed;
  const isFaithful =
    Object.keys(mergePatch).every((key) => Object.hasOwn(changed, key)) &&
    changes.every(({ field, to }) => readDottedPath(mergePatch, field) === to);
  if (!isFaithful)
    throw refuse(`merge_patch does not match the changes. Edit the plan, and run ${quoteCommand('patch PLAN')} again.`);
  const sourceId = checkAgentId(id, `The ${api.noun} that ${path} names`);
  return { patch, path, vendor, api: { ...api, copy: api.copy }, sourceId, changes, mergePatch };
}
