import { join } from 'node:path';
import { fingerprint, isFolder, listFolder, portablePath } from '@hotato/base';
import { hashFile, type Label, resolveLabel } from '@hotato/core';
import type { Terms } from '@hotato/findings';
import { compareTerms, type Pair } from '@hotato/findings/compare';
import { readBatteryTerms } from '@hotato/run';
import type { FrozenBattery } from '../store/tables/experiments.js';

function listFiles(path: string): string[] {
  if (!isFolder(path)) return [path];
  return listFolder(path).flatMap(({ name }) => listFiles(join(path, name)));
}

const hashFiles = (root: string): FrozenBattery['files'] =>
  Object.fromEntries(listFiles(root).map((path) => [portablePath(path, root) || '.', hashFile(path)]));

/** The terms, beside its label, that hold for any recording of a check. */
function selectRules(terms: Terms): Terms {
  const { thresholds, echoGate, passRate, percentile, incidents, assertions, forgivesMissingEvidence } = terms;
  return { thresholds, echoGate, passRate, percentile, incidents, assertions, forgivesMissingEvidence };
}

export async function freezeBattery(path: string): Promise<FrozenBattery> {
  const checks = await readBatteryTerms(path);
  return {
    files: hashFiles(path),
    checks: checks.map(([id, terms]) => ({ id, label: terms.label, rules: selectRules(terms) })),
  };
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

/** The sides carry terms of their own, so both could be given easier ones, or easy checks besides. */
export function findStrayCheck({ checks }: FrozenBattery, pairs: readonly Pair[]): string | undefined {
  const ids = new Set(checks.map(({ id }) => id));
  const identify = (id: string, label: Label | undefined): string => `${id} ${label && describeDemands(label)}`;
  const frozen = new Map(checks.map(({ id, label, rules }) => [identify(id, label), rules]));
  for (const { subject, terms } of pairs.flatMap(({ before, after }) => [before ?? [], after ?? []].flat())) {
    if (!ids.has(subject.id)) return `${subject.id} is not in the frozen battery.`;
    const rules = frozen.get(identify(subject.id, terms.label));
    if (!rules) return `${subject.id} has another label or other bounds than in the frozen battery.`;
    const looser = compareTerms(rules, terms).find(({ kind }) => kind !== 'tightened');
    if (looser) return `${subject.id} is not judged as in the frozen battery. ${looser.text}`;
  }
  return undefined;
}
