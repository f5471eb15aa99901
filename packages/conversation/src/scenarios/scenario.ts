import { type Document, readData } from '@hotato/base';
import type { ScenarioFile } from '@hotato/schema';
import type { AssertionSource } from '../assertions/check.js';
import { validateTestFile } from '../assertions/file.js';
import { createSource } from '../assertions/source.js';
import { validateScenario } from '../generated/validators.js';

/** A scenario, and where it was written. */
export interface Scenario extends ScenarioFile {
  readonly source: AssertionSource;
}

export const loadScenario = (path: string): Scenario => parseScenario(readData(path));

/** What a command line sets in place of the scenario's own. */
export interface ScenarioChanges {
  readonly seed?: number;
  readonly repetitions?: number;
}

export const changeScenario = (
  scenario: Scenario,
  { seed = scenario.seed, repetitions }: ScenarioChanges = {},
): Scenario => ({
  ...scenario,
  seed,
  ...(repetitions !== undefined && { variation_matrix: { ...scenario.variation_matrix, repetitions } }),
});

export function parseScenario(document: Document): Scenario {
  const written = validateTestFile(document, validateScenario, 'hotato.scenario');
  return { ...written, source: createSource(document, [], '.') };
}
