import { type DataPath, type Document, fingerprint, suggest } from '@hotato/base';
import type { Assertion, AssertionKind, Dimension } from '@hotato/schema';
import * as kinds from '../kinds/index.js';
import type { AssertionSource, Check, Kind } from './check.js';
import { createSource, refuseRepeatedIds } from './source.js';

const KINDS: { readonly [Name in AssertionKind]: Kind<Assertion & { readonly kind: Name }> } = kinds;

export interface PreparedAssertion extends Check {
  readonly id: string;
  readonly kind: AssertionKind;
  readonly dimension?: Dimension;
  readonly when: readonly string[];
  readonly fingerprint: string;
  /** Its position in the file. */
  readonly index: number;
}

/** Prepares the assertions at `at` in a valid document. Each comes after those that it depends on. */
export function prepareAssertions(
  document: Document,
  at: DataPath,
  assertions: readonly Assertion[],
  folder: string,
): PreparedAssertion[] {
  refuseRepeatedIds(document, at, assertions);
  const source = createSource(document, at, folder);
  const prepared = assertions.map((assertion, index): PreparedAssertion => {
    const { id, kind, dimension, when = [] } = assertion;
    const check = (KINDS[kind] as Kind<Assertion>)(assertion, source.below([index]));
    return {
      ...check,
      id,
      kind,
      dimension,
      when: [when].flat(),
      fingerprint: fingerprintDemands(assertion, check.restsOn),
      index,
    };
  });
  return inputsFirst(prepared, source);
}

/** Changes with what an assertion or a rubric demands, and not with its name or its notes. */
export function fingerprintDemands(written: object, restsOn?: unknown): string {
  const demands = Object.entries(written).filter(([key]) => !/^(id|description|dimension|x-.*)$/.test(key));
  return fingerprint([Object.fromEntries(demands), restsOn]);
}

function inputsFirst(assertions: readonly PreparedAssertion[], source: AssertionSource): PreparedAssertion[] {
  const dependents = new Map(assertions.map(({ id }): [string, PreparedAssertion[]] => [id, []]));
  const waiting = new Map<PreparedAssertion, number>();
  for (const assertion of assertions) {
    const needs = new Set([...assertion.when, ...(assertion.inputs ?? [])]);
    waiting.set(assertion, needs.size);
    for (const id of needs) {
      if (dependents.get(id)?.push(assertion)) continue;
      const key = assertion.when.includes(id) ? 'when' : 'expr';
      throw source.fault(
        [assertion.index, key],
        `no assertion has the id "${id}". ${suggest(id, [...dependents.keys()])}`,
      );
    }
  }
  const ordered = assertions.filter((assertion) => waiting.get(assertion) === 0);
  for (const { id } of ordered) {
    for (const dependent of dependents.get(id) ?? []) {
      waiting.set(dependent, (waiting.get(dependent) ?? 0) - 1);
      if (waiting.get(dependent) === 0) ordered.push(dependent);
    }
  }
  const stuck = assertions.find((assertion) => waiting.get(assertion) !== 0);
  if (stuck)
    throw source.fault([stuck.index], `"${stuck.id}" waits on a circle of "when" or formula ids. Remove one link.`);
  return ordered;
}
