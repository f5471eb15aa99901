import { HotatoError, quoteCommand } from '@hotato/base';
import { hotatoCommand } from '@hotato/base/project';
import { type Fixture, FUNNEL } from '@hotato/core';
import { urlUnder } from '@hotato/platforms';
import type { ApplyJson, ChangeJson, PatchFile } from '@hotato/schema';
import type { Inspection } from '../inspect/inspection.js';
import { PROFILES } from '../stacks/index.js';
import type { CloneOrder } from './order.js';

export type Applied = Omit<ApplyJson, 'tool' | 'schema_version' | 'exit_code'>;

export interface Copy {
  readonly name: string;
  readonly base: URL;
  readonly battery: ApplyJson['opposite_risk'];
  /** Undefined in a dry run. */
  readonly id?: string;
}

/** A change is worth a copy only if the checks could show the harm that it does. */
export function checkBattery(folder: string, fixtures: readonly Fixture[]): ApplyJson['opposite_risk'] {
  const missing = ['yield', 'hold'].filter((wanted) => !fixtures.some(({ label }) => label.expect === wanted));
  if (missing.length === 0) return { battery: folder, fixtures: fixtures.length, has_yield: true, has_hold: true };
  throw new HotatoError(
    'missing_input',
    `${folder} has no ${missing.join(' and no ')}, so it could not show that a change went too far. Pin a moment with --expect ${missing[0]}.`,
  );
}

export const describeNothing = (patch: PatchFile, path: string): Applied => ({
  kind: 'apply',
  offline: true,
  mode: 'clone',
  clone_only: true,
  production_apply_supported: false,
  refused: false,
  reason: null,
  applies_change: false,
  created: false,
  dry_run: true,
  source_patch: path,
  source_plan: patch.source_plan ?? null,
  stack: patch.stack,
  clone: null,
  opposite_risk: null,
  verify_command: null,
  next: [],
  honest: 'The original agent is only ever read.',
});

export const describeFunnel = (patch: PatchFile, path: string): Applied => ({
  ...describeNothing(patch, path),
  refused: true,
  reason: 'No threshold can fix these calls, so there is no change to try.',
  next: [FUNNEL.what],
});

export function describeClone(order: CloneOrder, { name, base, battery, id }: Copy): Applied {
  const { patch, path, vendor, api, sourceId, changes, mergePatch } = order;
  const created = id !== undefined;
  const auth = `Bearer $${vendor.keyVariable}`;
  return {
    ...describeNothing(patch, path),
    offline: !created,
    applies_change: created,
    created,
    dry_run: !created,
    clone: {
      name,
      id: id ?? null,
      based_on_source_id: sourceId,
      source_id_resolved: true,
      name_field: api.copy.nameKey,
      merge_patch: mergePatch,
      change: changes[0] as ChangeJson,
      changes,
      read_source: { method: 'GET', url: urlUnder(base, `${api.read}/${sourceId}`).href, auth },
      create: {
        method: 'POST',
        url: urlUnder(base, api.copy.create).href,
        auth,
        provenance: PROFILES[patch.stack as Inspection['stack']].basis,
      },
      shared: api.copy.shared,
    },
    opposite_risk: battery,
    verify_command: hotatoCommand('verify --before before --after after'),
    next: created
      ? [
          `Run the battery against the original and against the copy, and compare the two runs with ${quoteCommand('fix trial PATCH --name NAME --before BEFORE --after AFTER')}.`,
          `Delete the copy in ${vendor.title}'s dashboard when you are done.`,
        ]
      : ['Add --yes to make the copy.'],
  };
}
