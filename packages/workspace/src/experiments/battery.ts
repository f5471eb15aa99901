import { join } from 'node:path';
import { fingerprint, isFolder, listFolder, portablePath } from '@hotato/base';
import { hashFile, type Label, resolveLabel } from '@hotato/core';
import { findEasing, type Pair } from '@hotato/findings/compare';
import { readBattery } from '@hotato/run';
import type { FrozenBattery } from '../store/tables/experiments.js';

function listFiles(path: string): string[] {
  if (!isFolder(path)) return [path];
  return listFolder(path).flatMap(({ name }) => listFiles(join(path, name)));
}

const hashFiles = (root: string): FrozenBattery['files'] =>
  Object.fromEntries(listFiles(root).map((path) => [portablePath(path, root) || '.', hashFile(path)]));

export async function freezeBattery(path: string): Promise<FrozenBattery> {
  const checks = await readBattery(path);
  return { files: hashFiles(path), checks };
}

/** The first way in which the files at `path` are not the frozen ones, as a sentence. */
export function findChangedFile({ files: frozen }: FrozenBattery, path: string): string | undefined {
  const [then, now] = [new Map(Object.entries(frozen)), new Map(Object.entries(hashFiles(path)))];
  const name = [...then.keys(), ...now.keys()].find((each) => then.get(each) !== now.get(each));
  if (name === undefined) return undefined;
  const change = then.has(name) ? (now.has(name) ? 'changed' : 'removed') : 'added';
  return `${join(path, name)} was ${change} after the battery was frozen.`;
}

/** Each recording has an onset of its own. */
const describeDemands = (label: Label): string => fingerprint({ ...resolveLabel(label), at: undefined });

/** A frozen battery asks more than one on trial does: each side must have exactly its labels, and no check besides. */
export function findStrayCheck({ checks }: FrozenBattery, pairs: readonly Pair[]): string | undefined {
  const ids = new Set(checks.map(({ id }) => id));
  const identify = (id: string, label: Label | undefined): string => `${id} ${label && describeDemands(label)}`;
  const frozen = new Map(checks.map((check) => [identify(check.id, check.label), check]));
  for (const finding of pairs.flatMap(({ before, after }) => [before ?? [], after ?? []].flat())) {
    const { id } = finding.subject;
    if (!ids.has(id)) return `${id} is not in the frozen battery.`;
    const check = frozen.get(identify(id, finding.terms.label));
    if (!check) return `${id} has another label or other bounds than in the frozen battery.`;
    const easing = findEasing(check, finding);
    if (easing) return `${id} is not judged as in the frozen battery. ${easing.text}`;
  }
  return undefined;
}
